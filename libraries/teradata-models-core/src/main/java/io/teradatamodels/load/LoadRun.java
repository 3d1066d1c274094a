package io.teradatamodels.load;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.load.applying.ColumnDerivation;
import io.teradatamodels.load.applying.DoubledRowsGuard;
import io.teradatamodels.load.applying.LogEntryFactory;
import io.teradatamodels.load.applying.MendedCopyGuard;
import io.teradatamodels.load.applying.ReloadGuard;
import io.teradatamodels.load.applying.RowCountGuard;
import io.teradatamodels.load.applying.RowMatch;
import io.teradatamodels.load.applying.RowSample;
import io.teradatamodels.load.applying.TablePreparation;
import io.teradatamodels.load.arrival.ArrivalNotes;
import io.teradatamodels.load.arrival.ArrivalPlanner;
import io.teradatamodels.load.arrival.FileArchiver;
import io.teradatamodels.load.arrival.LandingArea;
import io.teradatamodels.load.arrival.UnfinishedFiles;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.ErrorTables;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.reading.ColumnMap;
import io.teradatamodels.load.reading.EarlierSpellings;
import io.teradatamodels.load.reading.FileSurvey;
import io.teradatamodels.load.reading.IncomingRows;
import io.teradatamodels.load.table.Destination;
import io.teradatamodels.load.table.RowSender;
import io.teradatamodels.load.table.RowTally;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.analysis.Catalog;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** One run of a load: finds the files that are still to do, readies its tables, and hands over to its operators. */
final class LoadRun {
    private final Job job;
    private final LoadSpec load;
    private final LoadParts parts;
    private final LoadLog log;
    private final ErrorTables errors;
    private final LandingArea landing;
    private final Optional<FileArchiver> archive;
    private final LocalDate today;
    private final Instant start = Instant.now();

    /** The files that are there, and those of them that must be read. */
    private record Plan(
            List<InputFile> files, List<String> waiting, List<Delivery> deliveries, TablePreparation table) {}

    LoadRun(Job job, LoadSpec load) {
        if (job.target().isView() && !load.rebuilds()) {
            throw job.target()
                    .failure(
                            job.target().name() + " is a view, and a load changes a table.",
                            "Drop the view, or give the load another alias.");
        }
        this.job = job;
        this.load = load;
        this.parts = new LoadParts(job, load);
        this.log = parts.openLog();
        this.errors = parts.errorTables();
        this.landing = parts.landing();
        // A rehearsal and an empty build write to tables that are thrown away, so the files must stay.
        this.archive = landing.archive()
                .filter(folder -> job.options().exports() && !job.templates().buildsEmpty())
                .map(folder -> new FileArchiver(job.target(), job.remarks(), landing, log, folder));
        this.today = job.compilation().run().date();
    }

    /** Ends the run if there is nothing to load, and fails if a trailer or abort_if refuses the files. */
    Optional<Outcome> beforeHooks() {
        Plan plan = plan();
        if (plan.deliveries().isEmpty()) {
            return Optional.of(run(plan));
        }
        // Otherwise the survey waits, since a hook may yet alter the table to suit the files.
        if (load.trailer().isPresent()) {
            survey(plan);
        }
        RowCountGuard counts = parts.rowCountGuard();
        long rows = Delivery.rows(plan.deliveries());
        counts.refuseAborting(rows, "");
        if (rows == 0) {
            counts.refuseEmptying(plan.deliveries().get(0).file(), 0);
        }
        spareEarlierRows(plan.deliveries());
        return Optional.empty();
    }

    /** Keeps a pre-hook that deletes rows from running again for the rest of a file. It would delete the part that is already loaded. */
    private void spareEarlierRows(List<Delivery> deliveries) {
        List<Delivery> applied = deliveries.stream().filter(Delivery::isApplied).toList();
        List<Delivery> begun =
                applied.stream().filter(delivery -> delivery.hasLoadedPart(log)).toList();
        if (begun.isEmpty() || !job.hooks().deletesRowsFirst()) {
            return;
        }
        if (begun.size() < applied.size()) {
            throw job.target()
                    .failure(
                            "A pre-hook deletes rows of " + job.target().name()
                                    + ". It must run for the new files, and must not for "
                                    + begun.get(0).file().name()
                                    + ", of which some rows are loaded. Nothing was changed.",
                            "Move the new files away for one run, and then put them back.");
        }
        job.hooks().skipDeletions();
        job.remarks()
                .note("The pre-hook that deletes rows was not run again for the rest of "
                        + begun.get(0).file().name() + ".");
    }

    Outcome run() {
        return run(plan());
    }

    /** Moves away the files that need no loading, once an atomic run has published their rows. */
    void archiveLoadedFiles() {
        Plan plan = plan();
        List<InputFile> unread = plan.deliveries().stream().map(Delivery::file).toList();
        archive.ifPresent(folder -> folder.take(
                plan.files().stream().filter(file -> !unread.contains(file)).toList()));
    }

    private Plan plan() {
        if (!job.target().exists()) {
            log.forgetAll();
        }
        boolean archivedLate = archive.filter(FileArchiver::finishEarlierRun).isPresent();
        landing.refuseOwnExports();
        LandingArea.Found found = landing.find();
        List<InputFile> files =
                new UnfinishedFiles(load, job.target(), landing, log, job.remarks()).addTo(found.ready());
        boolean archivedToday = landing.archive().isPresent()
                && log.entries().stream().anyMatch(entry -> entry.lastDate().equals(today));
        if (files.isEmpty() && !load.landing().allowsNoFiles() && !archivedLate && !archivedToday) {
            throw landing.noFile(found);
        }
        if (load.rebuilds() && !files.isEmpty()) {
            landing.requireAll(found);
        }
        TablePreparation table = parts.tablePreparation(log);
        ArrivalPlanner arrivals = parts.arrivals(landing, log, errors, ColumnMap.headings(load, table.columns()));
        try {
            List<Delivery> deliveries = load.rebuilds()
                    ? arrivals.forRebuild(files, LogEntryFactory.settingsDigest(load))
                    : arrivals.inPlace(files);
            return new Plan(files, found.waiting(), deliveries, table);
        } catch (DiagnosticException failure) {
            throw blameChange(files, failure);
        }
    }

    private Outcome run(Plan plan) {
        new ArrivalNotes(load, log, job.remarks()).describe(plan.files(), plan.waiting(), plan.deliveries());
        Outcome outcome = plan.deliveries().isEmpty() ? withoutFiles(plan.table()) : apply(plan);
        archive.ifPresent(folder -> folder.take(plan.files()));
        return outcome;
    }

    /** With no file, models still need the table and its declared columns. Its tests run either way. */
    private Outcome withoutFiles(TablePreparation table) {
        TargetRelation target = job.target();
        List<Catalog.Column> declared = FileSurvey.declaredColumns(load);
        if (target.exists()) {
            if (!load.rebuilds() && target.isManaged()) {
                table.followConfig(declared);
            }
            job.tests().testRelation(target.name());
        } else if (declared.isEmpty() || declared.size() < load.file().columns().size()) {
            job.remarks().note(target.name() + " was not created: with no file, every column needs a data_type.");
        } else {
            job.publisher().publish(job.candidates().create(declared));
            return Outcome.Published.table(0);
        }
        return new Outcome.LeftAlone("", OptionalLong.of(0));
    }

    private Outcome apply(Plan plan) {
        List<Delivery> deliveries = plan.deliveries();
        FileSurvey survey = survey(plan);
        parts.rowCountGuard().refuseAborting(Delivery.rows(deliveries), "");
        if (!survey.map().ignored().isEmpty()) {
            job.remarks().note("Ignored the extra columns " + survey.map().ignored() + ".");
        }
        Destination destination = plan.table().prepare(survey, deliveries);
        boolean dropsErrors = load.tables().dropsErrors()
                && log.entries().stream()
                        .allMatch(entry -> entry.finished() && !entry.lastDate().equals(today));
        IncomingRows input = new IncomingRows(
                load,
                deliveries,
                survey,
                destination,
                start,
                job.target(),
                job.session(),
                job.compilation().run());
        long lastOrder = log.entries().stream().mapToLong(LogEntry::order).max().orElse(0);
        boolean isNewTable = !destination.table().equals(job.target().name());
        boolean guessedTypes = isNewTable && survey.guessedTypes() && Delivery.rows(deliveries) == 0;
        LogEntryFactory entries = new LogEntryFactory(load, input, today, lastOrder, guessedTypes);
        WorkTable work = WorkTable.create(
                parts.tables().work(), input.columns(), input.helpers(), parts.sideTables(), job.work(), job.session());
        new MendedCopyGuard(load, input, work, job.target()).check();
        if (load.streams()) {
            RowMatch match = new RowMatch(work, destination, input);
            settleObjections(match);
            refuseDoubledRows(match);
        }
        log.prepare();
        try (errors) {
            errors.prepare(dropsErrors);
            long applied = operate(new PreparedLoad(load, input, destination, work, log, errors, entries));
            errors.report(job.remarks());
            job.work().drop(work.name());
            return load.rebuilds() ? Outcome.Published.table(applied) : Outcome.Changed.by(applied);
        }
    }

    /** A sample could miss the rows that the log objects to, so here even a stream stages whole files. */
    private void settleObjections(RowMatch match) {
        ReloadGuard guard = parts.reloadGuard(match, log);
        List<Integer> doubted = guard.doubted();
        if (doubted.isEmpty()) {
            return;
        }
        stage(
                match,
                action -> doubted.forEach(
                        file -> match.input().forEachRow(file, match.work(), (written, row) -> action.accept(row))));
        guard.check();
        match.work().deleteAfter(-1);
    }

    /** A stream never has all its rows in the work table, so a sample is put there before it starts. */
    private void refuseDoubledRows(RowMatch match) {
        DoubledRowsGuard guard = parts.doubledRowsGuard(match, log);
        RowSample sample = new RowSample(match.input().deliveries());
        boolean stages = guard.needsSample();
        if (stages) {
            stage(match, rowsOf(sample, match.input(), match.work()));
        }
        guard.check(sample);
        // Resends are staged in a table that must be empty, while a stream empties it before each batch.
        if (stages && match.input().deliveries().stream().anyMatch(Delivery::isResend)) {
            match.work().deleteAfter(-1);
        }
    }

    private static RowSender.Rows rowsOf(RowSample sample, IncomingRows input, WorkTable work) {
        return action -> IntStream.range(0, input.deliveries().size())
                .forEach(file -> input.forEachRow(file, work, sample.picker(file), (written, row) -> {
                    sample.add(file, written);
                    action.accept(row);
                }));
    }

    private void stage(RowMatch match, RowSender.Rows rows) {
        RowSender.whileReading(rows, RowSender.batchRows(job.session()), match.work()::insert);
        new ColumnDerivation(load, match.input(), match.work(), job.session()).run(Long.MAX_VALUE);
    }

    private FileSurvey survey(Plan plan) {
        List<LogEntry> superseded = plan.deliveries().stream()
                .filter(delivery -> delivery.isResend() && !delivery.keepsEarlierRows())
                .map(delivery -> delivery.earlier().orElseThrow())
                .toList();
        try {
            return parts.survey(
                    plan.deliveries(),
                    plan.table().shape(plan.deliveries()),
                    new EarlierSpellings(log.entries(), superseded, plan.deliveries()));
        } catch (DiagnosticException failure) {
            throw blameChange(plan.files(), failure);
        }
    }

    /** Gives the count of rows applied. Even in a stream, resends are applied in one transaction, before the other files. */
    private long operate(PreparedLoad prepared) {
        List<Delivery> deliveries = prepared.input().deliveries();
        List<Integer> streamed = new ArrayList<>();
        List<Integer> staged = new ArrayList<>();
        for (int file = 0; file < deliveries.size(); file++) {
            Delivery delivery = deliveries.get(file);
            if (load.streams() && delivery.isApplied() && !delivery.isResend()) {
                streamed.add(file);
            } else {
                staged.add(file);
            }
        }
        RowTally total = staged.isEmpty() ? new RowTally(load) : new BulkOperator(job, prepared, staged).run();
        try {
            if (!streamed.isEmpty()) {
                new StreamOperator(job, prepared, total).run(streamed);
            }
        } finally {
            total.report(job.remarks(), true, prepared.input().elapsed());
        }
        return total.applied();
    }

    /** A file that is still being written looks broken. If a file has changed, that is reported in the place of the failure. */
    private static DiagnosticException blameChange(List<InputFile> files, DiagnosticException failure) {
        return files.stream()
                .filter(file -> !file.looksUnchanged())
                .findFirst()
                .map(file -> file.changedWhileRead("Nothing was changed."))
                .orElse(failure);
    }
}
