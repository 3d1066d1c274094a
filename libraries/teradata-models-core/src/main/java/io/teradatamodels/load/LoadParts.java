package io.teradatamodels.load;

import io.teradatamodels.compile.check.ExportPaths;
import io.teradatamodels.load.applying.DoubledRowsGuard;
import io.teradatamodels.load.applying.HookLossGuard;
import io.teradatamodels.load.applying.ReloadGuard;
import io.teradatamodels.load.applying.RowClassifier;
import io.teradatamodels.load.applying.RowCountGuard;
import io.teradatamodels.load.applying.RowMatch;
import io.teradatamodels.load.applying.TablePreparation;
import io.teradatamodels.load.applying.WaitingHooks;
import io.teradatamodels.load.arrival.ArrivalPlanner;
import io.teradatamodels.load.arrival.LandingArea;
import io.teradatamodels.load.arrival.ResendResolver;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.ErrorTables;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.StampedRows;
import io.teradatamodels.load.reading.DerivedExpressions;
import io.teradatamodels.load.reading.EarlierSpellings;
import io.teradatamodels.load.reading.FileSurvey;
import io.teradatamodels.load.table.LoadTables;
import io.teradatamodels.load.table.SideTables;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;

/** Makes the collaborators of a load from those of its job. */
record LoadParts(Job job, LoadSpec load) {
    LocalDate today() {
        return job.compilation().run().date();
    }

    LoadTables tables() {
        Target target = job.compilation().project().target();
        return job.aside()
                .map(aside -> LoadTables.of(aside.published(), target).aside(aside))
                .orElseGet(() -> LoadTables.of(job.node(), target));
    }

    SideTables sideTables() {
        return new SideTables(job.target(), job.work(), job.session(), job.dictionary());
    }

    LoadLog openLog() {
        return openLog(tables().log());
    }

    LoadLog openLog(RelationName table) {
        return LoadLog.open(
                table,
                job.target(),
                sideTables(),
                job.session(),
                job.compilation().run().id());
    }

    ErrorTables errorTables() {
        return new ErrorTables(
                job.node(),
                load,
                tables(),
                sideTables(),
                job.session(),
                job.compilation().run());
    }

    LandingArea landing() {
        return new LandingArea(
                load.landing(),
                job.target(),
                job.templates(),
                job.compilation().project().root(),
                today());
    }

    StampedRows stampedRows(LoadLog log) {
        return new StampedRows(job.target(), job.session(), load, log);
    }

    TablePreparation tablePreparation(LoadLog log) {
        return new TablePreparation(
                job.target(),
                job.candidates(),
                job.tableCopy(),
                job.remarks(),
                job.session(),
                job.dictionary(),
                load,
                log);
    }

    /** {@code headings} are the names by which a header can be told from a title. */
    ArrivalPlanner arrivals(LandingArea landing, LoadLog log, ErrorTables errors, Set<Name> headings) {
        Set<Path> exports = ExportPaths.of(job.compilation().renderer());
        ResendResolver resends = new ResendResolver(
                job.target(), stampedRows(log), today(), load, landing, log, errors, this::hooksDeleteWithTheRows);
        return new ArrivalPlanner(
                load,
                job.target(),
                job.ledger(),
                landing,
                log,
                resends,
                file -> Delivery.open(load, file, headings, exports),
                today());
    }

    FileSurvey survey(List<Delivery> deliveries, FileSurvey.Shape shape, EarlierSpellings earlierSpellings) {
        DerivedExpressions expressions = new DerivedExpressions(load, job.templates(), job.session());
        FileSurvey survey =
                new FileSurvey(load, deliveries, shape, earlierSpellings, expressions, job.target(), job.session());
        survey.warnings().forEach(job.remarks()::warn);
        return survey;
    }

    RowCountGuard rowCountGuard() {
        return new RowCountGuard(job.target(), job.templates().buildsEmpty(), load);
    }

    /** A hook that runs by itself could not be undone if the file were refused after all. */
    private boolean hooksDeleteWithTheRows() {
        return job.target().settings().hooks().before().stream().allMatch(Hook::transaction)
                && job.hooks().deletesRowsFirst();
    }

    WaitingHooks waitingHooks() {
        return new WaitingHooks(job.hooks().waiting(), job.session());
    }

    List<String> rowsThatHooksDelete() {
        return waitingHooks()
                .deletedRows(
                        job.target().name(),
                        job.compilation().project().target().schema());
    }

    ReloadGuard reloadGuard(RowMatch match, LoadLog log) {
        boolean emptiesTheTable =
                rowsThatHooksDelete().contains(job.target().name().quoted());
        return new ReloadGuard(
                load,
                match,
                job.session(),
                waitingHooks(),
                new HookLossGuard(job.target(), log, match.input().deliveries(), today(), emptiesTheTable));
    }

    DoubledRowsGuard doubledRowsGuard(RowMatch match, LoadLog log) {
        return new DoubledRowsGuard(load, match, log, job.target(), job.ledger(), job.session(), waitingHooks());
    }

    RowClassifier classifier(RowMatch match, LoadLog log, boolean streaming) {
        return new RowClassifier(load, match, log, stampedRows(log), job.session(), streaming);
    }
}
