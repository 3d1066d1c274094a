package io.teradatamodels.maven;

import io.teradatamodels.migrate.command.ImportCommand;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes a project, or adds to one, from TPT jobs and the scripts of FastLoad, MultiLoad, TPump and FastExport. */
@Mojo(name = "import-tpt", requiresProject = false, aggregator = true, threadSafe = true)
public final class ImportTptMojo extends ImportMojo {
    @Override
    ImportCommand.Format format() {
        return ImportCommand.Format.TPT;
    }
}
