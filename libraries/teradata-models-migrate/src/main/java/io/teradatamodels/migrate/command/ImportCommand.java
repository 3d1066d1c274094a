package io.teradatamodels.migrate.command;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.migrate.EarlierImports;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.NewProject;
import io.teradatamodels.migrate.Originals;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.bteq.BteqImporter;
import io.teradatamodels.migrate.dbt.DbtImporter;
import io.teradatamodels.migrate.tpt.TptImporter;
import io.teradatamodels.report.Console;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** {@code import-dbt}, {@code import-bteq} and {@code import-tpt}: write a new project from old work. */
public record ImportCommand(Format format, Path from, Path to, Charset encoding, String pluginVersion) {
    public enum Format {
        DBT,
        BTEQ,
        TPT
    }

    public void run(Console console) {
        if (from.normalize().equals(to.normalize())) {
            throw new DiagnosticException("teradata.to is the folder that is imported.", "Give it a new folder.");
        }
        Migration.Importer importer = switch (format) {
            case DBT -> DbtImporter::convert;
            case BTEQ -> BteqImporter::convert;
            case TPT -> TptImporter::convert;
        };
        ImportReport report = Workers.deep(() -> Migration.run(
                goal(),
                importer,
                Originals.of(from, encoding),
                to.normalize(),
                earlier(),
                pluginVersion,
                () -> project().load().check()));
        console.info("Imported " + report.summary());
        (report.count(ImportReport.Outcome.MANUAL) > 0 ? console.warnings() : console.information())
                .accept("Read " + to.resolve(NewProject.REPORT) + ", and then run mvn verify there.");
    }

    private String goal() {
        return "import-" + format.name().toLowerCase(Locale.ROOT);
    }

    /** Scripts and jobs can join a project that is there. A dbt project is one by itself. */
    private EarlierImports earlier() {
        return format == Format.DBT ? EarlierImports.NONE : EarlierImports.in(to, goal(), project(), VariableMarks::of);
    }

    /** For reading and compiling the project, which writes nothing and connects nowhere. */
    private Configuration project() {
        return TeradataModels.configure(to)
                .artifactId("imported")
                .home(to)
                .environment(Map.of())
                .servers(id -> Map.of());
    }
}
