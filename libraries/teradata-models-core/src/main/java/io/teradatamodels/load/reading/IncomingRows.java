package io.teradatamodels.load.reading;

import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.files.FileColumn;
import io.teradatamodels.files.Row;
import io.teradatamodels.files.ShortenedCodes;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.file.ValuesSummary;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.table.Destination;
import io.teradatamodels.load.table.RowVerdict;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.FileSettings;
import io.teradatamodels.spec.FileSettings.Stamp;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files that one run of a load reads, as rows of its work table. */
public final class IncomingRows {
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(5);

    // The samples of a run's files are all in memory at once.
    private static final int SAMPLED_IN_A_RUN = 8192;
    private static final int FEWEST_SAMPLED = 64;

    /** A column that one file lacks, while another has it. */
    public record Gap(int file, TableColumn column) {}

    /** How one column of the work table gets its value from a file's row, and why that may not be null, if it may not. */
    private record Filler(Name column, Function<Row, @Nullable Object> value, Optional<String> whyRequired) {}

    private final TargetRelation target;
    private final Session session;
    private final RunFacts run;
    private final LoadSpec load;
    private final List<Delivery> deliveries;
    private final FileSurvey survey;
    private final List<TableColumn> columns;
    private final List<ColumnMap.Field> unstored;
    private final List<Gap> gaps = new ArrayList<>();
    private final Set<Name> nulls = new HashSet<>();
    private final Map<Integer, ValuesDigest> digests = new HashMap<>();
    private final Instant start;
    private Instant reported = Instant.now();
    private long read;

    public IncomingRows(
            LoadSpec load,
            List<Delivery> deliveries,
            FileSurvey survey,
            Destination destination,
            Instant start,
            TargetRelation target,
            Session session,
            RunFacts run) {
        this.target = target;
        this.session = session;
        this.run = run;
        this.load = load;
        this.deliveries = deliveries;
        this.survey = survey;
        this.start = start;
        Set<Name> filled = survey.filled();
        this.columns = destination.columns().stream()
                .filter(column -> filled.contains(column.name()))
                .toList();
        this.unstored =
                survey.map().fields().stream().filter(field -> !field.stored()).toList();
        for (int file = 0; file < deliveries.size(); file++) {
            List<Name> headings = survey.map().headings(deliveries.get(file));
            for (TableColumn column : columns) {
                boolean lacks = fieldOf(column.name())
                        .filter(field -> !headings.contains(field.heading()))
                        .isPresent();
                if (lacks && deliveries.get(file).isApplied()) {
                    gaps.add(new Gap(file, column));
                }
            }
        }
    }

    /** A file's number is its place in this list. */
    public List<Delivery> deliveries() {
        return deliveries;
    }

    public FileSurvey survey() {
        return survey;
    }

    /** The destination's columns that get values. */
    public List<TableColumn> columns() {
        return columns;
    }

    /** The work table's further columns, for the fields that only expressions read. */
    public List<Catalog.Column> helpers() {
        return unstored.stream()
                .map(field ->
                        new Catalog.Column(helper(field), survey.reader(field).type()))
                .toList();
    }

    /** For each name that an expression may use, the work table's column that holds it. */
    public Map<Name, Name> expressionInputs() {
        Map<Name, Name> inputs = new LinkedHashMap<>();
        survey.map()
                .fields()
                .forEach(field -> inputs.put(field.heading(), field.stored() ? field.column() : helper(field)));
        columns.stream()
                .map(TableColumn::name)
                .filter(name -> !survey.expressions().columns().contains(name))
                .forEach(name -> inputs.put(name, name));
        return inputs;
    }

    public List<Gap> gaps() {
        return gaps;
    }

    /** Whether a column of a row that is fit to apply may have held a null so far. */
    public boolean hasNull(Name column) {
        return nulls.contains(column)
                && !(load.action().matchesRows() && load.key().contains(column));
    }

    /** The cause for which a row with no value in a column is rejected, if it is. */
    public Optional<String> whyRequired(TableColumn column) {
        if (load.action().matchesRows() && load.key().contains(column.name())) {
            return Optional.of("Column " + column.name() + " is in the key, and has no value.");
        }
        if (load.action() != LoadSpec.Action.DELETE && column.isNotNull()) {
            return Optional.of("Column " + column.name() + " is NOT NULL, and has no value.");
        }
        return Optional.empty();
    }

    public Duration elapsed() {
        return Duration.between(start, Instant.now());
    }

    /** Gives each row of one file as it was written, and as the work table takes it. */
    public void forEachRow(int file, WorkTable work, BiConsumer<Row, List<@Nullable Object>> action) {
        Delivery delivery = deliveries.get(file);
        if (load.action() != LoadSpec.Action.INSERT || digests.containsKey(file)) {
            forEachRow(file, work, row -> true, action);
            return;
        }
        int values = columns.size() + unstored.size();
        ValuesDigest digest = new ValuesDigest(
                survey.map().headings(delivery),
                this::placeOfValue,
                Math.max(FEWEST_SAMPLED, SAMPLED_IN_A_RUN / deliveries.size()));
        forEachRow(file, work, row -> true, (row, staged) -> {
            if (WorkTable.verdict(staged) == RowVerdict.READY && !row.isEmpty()) {
                digest.add(row, staged.subList(staged.size() - values, staged.size()));
            }
            action.accept(row, staged);
        });
        digests.put(file, digest);
    }

    /** Where the value of a field stands among those of a row of the work table, or -1 if it is not read. */
    private int placeOfValue(Name heading) {
        return survey.map().fields().stream()
                .filter(field -> field.heading().equals(heading))
                .map(field -> field.stored()
                        ? columns.stream().map(TableColumn::name).toList().indexOf(field.column())
                        : columns.size() + unstored.indexOf(field))
                .findFirst()
                .orElse(-1);
    }

    /** Of the rows that an insert takes from a file, if it has read the file whole and takes any. */
    public Optional<ValuesSummary> values(int file) {
        return Optional.ofNullable(digests.get(file)).flatMap(ValuesDigest::summary);
    }

    /** The same, after reading the file if that is still to be done. */
    public Optional<ValuesSummary> readValues(int file, WorkTable work) {
        if (!digests.containsKey(file)) {
            forEachRow(file, work, (row, staged) -> {});
        }
        return values(file);
    }

    /** The same, for some of its rows. */
    public void forEachRow(
            int file, WorkTable work, Predicate<Row> wanted, BiConsumer<Row, List<@Nullable Object>> action) {
        Delivery delivery = deliveries.get(file);
        List<Filler> fillers = fillers(delivery);
        // Unless the settings insist, a row of nulls is not meant where a column must have a value.
        boolean takesNulls = delivery.reader().format().keepsEmptyRows().isPresent()
                || (load.key().isEmpty()
                        && fillers.stream()
                                .allMatch(filler -> filler.whyRequired().isEmpty()));
        delivery.reader().scan(row -> {
            if (!wanted.test(row)) {
                return;
            }
            List<@Nullable Object> staged = WorkTable.row(file, row);
            if (delivery.wasApplied(row.line())) {
                stageEarlier(row, staged, fillers, work);
            } else if (!delivery.isApplied()) {
                return;
            } else if (delivery.reader().passesOver(row) || (row.isEmpty() && !takesNulls)) {
                work.refuse(staged, RowVerdict.EMPTY, "");
            } else if (row.fault().isPresent()) {
                work.refuse(staged, RowVerdict.UNREADABLE, row.fault().get());
            } else {
                stage(row, staged, fillers, work);
            }
            action.accept(row, staged);
            progress();
        });
    }

    private void stage(Row row, List<@Nullable Object> staged, List<Filler> fillers, WorkTable work) {
        try {
            for (Filler filler : fillers) {
                Object value = filler.value().apply(row);
                if (value == null && filler.whyRequired().isPresent()) {
                    work.refuse(
                            staged, RowVerdict.FORBIDDEN, filler.whyRequired().get());
                    return;
                }
                if (value == null) {
                    nulls.add(filler.column());
                }
                staged.add(value);
            }
        } catch (FileColumn.Misfit misfit) {
            work.refuse(staged, RowVerdict.UNREADABLE, String.valueOf(misfit.getMessage()));
        }
    }

    /** Only the key of such a row matters, so a value that no longer reads is left out. */
    private void stageEarlier(Row row, List<@Nullable Object> staged, List<Filler> fillers, WorkTable work) {
        work.refuse(staged, RowVerdict.EARLIER, "");
        if (!load.action().overwrites() || row.fault().isPresent()) {
            return;
        }
        int first = staged.size() - fillers.size();
        for (int i = 0; i < fillers.size(); i++) {
            try {
                staged.set(first + i, fillers.get(i).value().apply(row));
            } catch (FileColumn.Misfit misfit) {
                staged.set(first + i, null);
            }
        }
    }

    private List<Filler> fillers(Delivery delivery) {
        List<Name> headings = survey.map().headings(delivery);
        List<Filler> fillers = new ArrayList<>();
        for (TableColumn column : columns) {
            Optional<ColumnMap.Field> field = fieldOf(column.name());
            int place = field.map(read -> headings.indexOf(read.heading())).orElse(-1);
            FileSettings.Source source = load.file()
                    .column(column.name())
                    .map(FileSettings.Column::source)
                    .orElse(null);
            if (source instanceof Stamp stamp) {
                fillers.add(new Filler(column.name(), stamp(stamp, column, delivery.file()), Optional.empty()));
            } else if (place >= 0) {
                fillers.add(new Filler(
                        column.name(), reading(delivery, field.orElseThrow(), column, place), whyRequired(column)));
            } else {
                fillers.add(new Filler(column.name(), row -> null, Optional.empty()));
            }
        }
        for (ColumnMap.Field field : unstored) {
            int place = headings.indexOf(field.heading());
            FileColumn reader = survey.reader(field);
            fillers.add(new Filler(
                    helper(field),
                    row -> {
                        String text = place < 0 ? null : row.fields().get(place);
                        reader.refuseCode(text);
                        return reader.read(text);
                    },
                    Optional.empty()));
        }
        return fillers;
    }

    private Function<Row, @Nullable Object> reading(
            Delivery delivery, ColumnMap.Field field, TableColumn column, int place) {
        FileColumn reader = survey.reader(field).storedAs(column.type());
        boolean inferred = target.isManaged()
                && load.file()
                        .column(column.name())
                        .flatMap(FileSettings.Column::type)
                        .isEmpty();
        boolean local = session.isLocal();
        ShortenedCodes codes = new ShortenedCodes(delivery.reader(), place, reader);
        return row -> {
            String text = row.fields().get(place);
            Object value = reader.readToStore(text, local);
            if (inferred) {
                reader.refuseCode(text);
                codes.refuse(text);
            }
            return value;
        };
    }

    private Function<Row, @Nullable Object> stamp(Stamp stamp, TableColumn column, InputFile file) {
        if (!stamp.suits(column.type())) {
            throw target.failure(
                    "Column " + column.name() + " of " + target.name() + " is "
                            + column.type().brief() + ", and the stamp " + stamp.word() + " needs a type such as "
                            + stamp.type().brief() + ".",
                    "");
        }
        FileColumn reader = FileColumn.plain(column.name(), column.type());
        if (stamp == Stamp.LINE) {
            return row -> reader.read(Integer.toString(row.line()));
        }
        try {
            Object value = stamp == Stamp.FILE ? reader.read(file.name()) : run.date();
            return row -> value;
        } catch (FileColumn.Misfit misfit) {
            throw target.failure(String.valueOf(misfit.getMessage()), "Give the stamp a longer type.");
        }
    }

    private Optional<ColumnMap.Field> fieldOf(Name column) {
        return survey.map().fields().stream()
                .filter(field -> field.stored() && field.column().equals(column))
                .findFirst();
    }

    private Name helper(ColumnMap.Field field) {
        return new Name("tdm_input_" + unstored.indexOf(field));
    }

    private void progress() {
        if (++read % 1000 != 0) {
            return;
        }
        session.stopIfCancelled();
        if (Instant.now().isAfter(reported.plus(PROGRESS_EVERY))) {
            reported = Instant.now();
            String line = String.format(
                    Locale.ROOT,
                    "%s: %,d rows read, %,d a second",
                    target.node().name(),
                    read,
                    read * 1000 / elapsed().toMillis());
            run.log().accept(line);
        }
    }
}
