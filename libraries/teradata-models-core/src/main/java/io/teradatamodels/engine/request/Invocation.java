package io.teradatamodels.engine.request;

import io.teradatamodels.project.Profiles;
import io.teradatamodels.warehouse.Connections;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * What every command is given.
 *
 * @param vars a YAML map, or empty
 * @param connections wraps each connection to the target; tests use it to count requests and to make them fail
 */
public record Invocation(
        Folders folders,
        Release project,
        Profiles.Choice profile,
        String vars,
        Optional<LocalDate> runDate,
        Map<String, String> environment,
        Connections connections,
        Release.Repository repository,
        Reporting reporting,
        LiveState live) {
    public Invocation withProject(Release other, Folders otherFolders) {
        return new Invocation(
                otherFolders,
                other,
                profile,
                vars,
                runDate,
                environment,
                connections,
                repository,
                reporting,
                LiveState.none());
    }

    public Invocation withTarget(Optional<String> target) {
        Profiles.Choice choice =
                new Profiles.Choice(target, profile.folder(), profile.threads(), profile.home(), profile.servers());
        return new Invocation(
                folders, project, choice, vars, runDate, environment, connections, repository, reporting, live);
    }

    public Invocation withInputs(String otherVars, Optional<LocalDate> date) {
        return new Invocation(
                folders, project, profile, otherVars, date, environment, connections, repository, reporting, live);
    }

    public Invocation with(Release.Repository otherRepository, WarningOptions warnings) {
        return new Invocation(
                folders,
                project,
                profile,
                vars,
                runDate,
                environment,
                connections,
                otherRepository,
                reporting.with(warnings),
                live);
    }
}
