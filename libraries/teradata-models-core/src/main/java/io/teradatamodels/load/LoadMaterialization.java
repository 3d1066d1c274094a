package io.teradatamodels.load;

import io.teradatamodels.load.arrival.FileArchiver;
import io.teradatamodels.load.arrival.LandingArea;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.reading.ColumnMap;
import io.teradatamodels.load.reading.EarlierSpellings;
import io.teradatamodels.load.reading.FileSurvey;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.project.Hook;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A load: fills or changes a table from the files that are still to do. */
public record LoadMaterialization(LoadSpec load) implements Materialization {
    private static final Pattern EXPORTS = Pattern.compile("(?i)\\.EXPORT\\s");

    /**
     * A pre-hook may delete the rows that a file is to replace, so it runs only if there is such a file, and a whole one. A hook
     * that exports may write that file, and so cannot wait for it.
     */
    @Override
    public Optional<Outcome> withoutBuilding(Job job) {
        List<Hook> hooks = job.target().settings().hooks().before();
        if (!job.target().exists()) {
            // There is no table yet for a hook to delete from.
            job.hooks().skipDeletions();
        }
        if (hooks.isEmpty()
                || !job.target().exists()
                || hooks.stream()
                        .anyMatch(hook ->
                                EXPORTS.matcher(hook.template().content()).find())) {
            return Optional.empty();
        }
        return new LoadRun(job, forTable(job)).beforeHooks();
    }

    @Override
    public Outcome build(Job job) {
        return new LoadRun(job, forTable(job)).run();
    }

    @Override
    public List<RelationName> sideTables(Job job) {
        return new LoadParts(job, load).tables().lasting();
    }

    @Override
    public void afterFailureAside(Job job, Job aside) {
        new LoadParts(job, load).errorTables().takeRejectsOf(new LoadParts(aside, load).errorTables());
    }

    @Override
    public void afterPublication(Job job) {
        if (load.landing().archive().isPresent() && job.target().exists()) {
            new LoadRun(job, forTable(job)).archiveLoadedFiles();
        }
    }

    /**
     * Takes the files that an atomic run loaded out of the archive, where they would never be loaded again, just before that run is rolled back.
     * If it is not, the log knows them, and they are passed over.
     *
     * @param earlier for each table that was there before the run, the one that has its rows of then
     */
    public void beforeRollback(Job job, Map<RelationName, RelationName> earlier) {
        LoadParts parts = new LoadParts(job, load);
        LandingArea landing = parts.landing();
        landing.archive().ifPresent(folder -> {
            LoadLog log = parts.openLog();
            List<LogEntry> before = Optional.ofNullable(
                            earlier.get(parts.tables().log()))
                    .map(table -> parts.openLog(table).entries())
                    .orElse(List.of());
            FileArchiver archiver = new FileArchiver(job.target(), job.remarks(), landing, log, folder);
            log.entries().stream()
                    .filter(entry -> before.stream()
                            .noneMatch(old -> old.date().equals(entry.date())
                                    && old.identity().equals(entry.identity())
                                    && old.checksum().equals(entry.checksum())))
                    .forEach(archiver::bringBack);
        });
    }

    @Override
    public List<TableColumn> shape(Job job) {
        List<Catalog.Column> columns =
                job.target().exists() ? FileSurvey.declaredColumns(forTable(job)) : forMissingTable(job);
        return columns.stream()
                .map(column -> new TableColumn(column.name(), column.type(), ""))
                .toList();
    }

    /** The load, with its table's names for the fields if it fills that by position. */
    private LoadSpec forTable(Job job) {
        TargetRelation target = job.target();
        if (!target.settings().fillsByPosition() || !target.exists()) {
            return load;
        }
        int fields = load.file().columns().isEmpty()
                ? target.columns().size()
                : load.file().columns().size();
        return load.reading(
                load.file().filling(target.columnsInOrder(fields), job.node().position()));
    }

    private List<Catalog.Column> forMissingTable(Job job) {
        if (!load.file().format().header() && load.file().columns().isEmpty()) {
            RelationName table = job.target().name();
            throw job.target()
                    .failure(
                            table + " does not exist, and this load takes its fields from it.",
                            "For a local target, put its CREATE TABLE in src/test/sources/" + table.database() + "/"
                                    + table.name() + ".sql.");
        }
        LoadParts parts = new LoadParts(job, load);
        // A local target makes the table before the load looks, which could then not tell that its rows are gone.
        if (job.compilation().project().target().local()) {
            parts.openLog().forgetAll();
        }
        LandingArea landing = parts.landing();
        LandingArea.Found found = landing.find();
        if (found.ready().isEmpty()) {
            if (!load.landing().allowsNoFiles()
                    || FileSurvey.declaredColumns(load).isEmpty()) {
                throw landing.noFile(found);
            }
            return FileSurvey.declaredColumns(load);
        }
        List<Delivery> deliveries = found.ready().stream()
                .map(file -> Delivery.open(load, file, ColumnMap.headings(load, List.of()), Set.of()))
                .toList();
        return parts.survey(deliveries, FileSurvey.Shape.NONE, new EarlierSpellings(List.of(), List.of(), deliveries))
                .columns();
    }
}
