package io.teradatamodels.load.reading;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.files.ColumnSurvey;
import io.teradatamodels.files.Declared;
import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.files.FileColumn;
import io.teradatamodels.files.Habit;
import io.teradatamodels.files.Trailer;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.FileSettings;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a run's files through before anything is written, for their columns, spellings, types and trailers. */
public final class FileSurvey {
    /** Inferred text gets room to spare, since tomorrow's files must fit too. */
    private static final int SHORTEST_INFERRED_TEXT = 255;

    /**
     * The columns that the files must suit.
     *
     * @param binding whether the values must suit their types too, as they need not where the table is built anew
     */
    public record Shape(List<TableColumn> columns, boolean binding) {
        public static final Shape NONE = new Shape(List.of(), false);

        Optional<SqlType> type(Name name) {
            return TableColumn.find(columns, name).map(TableColumn::type);
        }
    }

    private final TargetRelation target;
    private final Session session;
    private final LoadSpec load;
    private final Shape shape;
    private final DerivedExpressions expressions;
    private final ColumnMap map;
    private final Map<ColumnMap.Field, FileColumn> readers = new LinkedHashMap<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private boolean guessedTypes;

    public FileSurvey(
            LoadSpec load,
            List<Delivery> deliveries,
            Shape shape,
            EarlierSpellings earlierSpellings,
            DerivedExpressions expressions,
            TargetRelation target,
            Session session) {
        this.target = target;
        this.session = session;
        this.load = load;
        this.shape = shape;
        this.expressions = expressions;
        Set<Name> needed = new HashSet<>(expressions.names());
        load.trailer().ifPresent(trailer -> needed.addAll(trailer.sums().keySet()));
        this.map = new ColumnMap(target, load, deliveries, shape.columns(), needed);
        List<ColumnMap.Field> fields = map.fields();
        List<ColumnSurvey> surveys = fields.stream()
                .map(field -> new ColumnSurvey(
                        field.column(), declared(field), load.file().format()))
                .toList();
        deliveries.forEach(delivery -> watch(delivery, surveys));
        ColumnSurvey.compare(surveys);
        for (int i = 0; i < fields.size(); i++) {
            readers.put(fields.get(i), finish(fields.get(i), surveys.get(i), earlierSpellings));
        }
        load.trailer()
                .ifPresent(trailer -> deliveries.stream()
                        .filter(Delivery::isApplied)
                        .forEach(delivery -> trailer.check(delivery.reader(), summed(trailer, delivery))));
    }

    public ColumnMap map() {
        return map;
    }

    public DerivedExpressions expressions() {
        return expressions;
    }

    FileColumn reader(ColumnMap.Field field) {
        return requireNonNull(readers.get(field));
    }

    /** As the log keeps them. */
    public String spellings(List<Delivery> deliveries) {
        return EarlierSpellings.text(List.copyOf(readers.values()), deliveries);
    }

    /** Doubts about the types that were inferred. */
    public List<Diagnostic> warnings() {
        return List.copyOf(warnings);
    }

    /** Whether some column had no value to infer its type from. */
    public boolean guessedTypes() {
        return guessedTypes;
    }

    /** Where each field that is read stands in a file's rows, or -1 if the file lacks it. */
    int[] places(Delivery delivery) {
        List<Name> headings = map.headings(delivery);
        return map.fields().stream()
                .mapToInt(field -> headings.indexOf(field.heading()))
                .toArray();
    }

    /** The columns that this run gives values for. A delete needs no stamp or expression that is not in its key. */
    public Set<Name> filled() {
        Set<Name> names = new HashSet<>();
        map.fields().stream().filter(ColumnMap.Field::stored).forEach(field -> names.add(field.column()));
        load.file().columns().stream()
                .filter(column -> !(column.source() instanceof FileSettings.Field))
                .filter(column ->
                        load.action() != LoadSpec.Action.DELETE || load.key().contains(column.name()))
                .forEach(column -> names.add(column.name()));
        return names;
    }

    /** The columns of a table that is made for these files: in the declared order if all are declared, else in the files'. */
    public List<Catalog.Column> columns() {
        Map<Name, Catalog.Column> read = new LinkedHashMap<>();
        readers.forEach((field, reader) -> {
            if (field.stored()) {
                read.put(field.column(), new Catalog.Column(field.column(), reader.type(), reader.format()));
            }
        });
        Map<Name, Catalog.Column> listed = new LinkedHashMap<>();
        for (FileSettings.Column column : load.file().columns()) {
            Optional.ofNullable(read.get(column.name()))
                    .or(() -> definition(column))
                    .or(() -> derived(column))
                    .ifPresent(defined -> listed.put(column.name(), defined));
        }
        if (listed.keySet().containsAll(read.keySet())) {
            return List.copyOf(listed.values());
        }
        listed.forEach(read::putIfAbsent);
        return List.copyOf(read.values());
    }

    /** The columns whose types the project gives. */
    public static List<Catalog.Column> declaredColumns(LoadSpec load) {
        return load.file().columns().stream()
                .flatMap(column -> definition(column).stream())
                .toList();
    }

    private static Optional<Catalog.Column> definition(FileSettings.Column column) {
        return column.type()
                .map(type ->
                        new Catalog.Column(column.name(), type, column.vardate().phrase(type)));
    }

    private Optional<Catalog.Column> derived(FileSettings.Column column) {
        if (!(column.source() instanceof FileSettings.Derived)) {
            return Optional.empty();
        }
        SqlType type = shape.type(column.name())
                .filter(kept -> shape.binding())
                .orElseGet(() -> roomy(expressions.type(column.name(), inputTypes())));
        return Optional.of(new Catalog.Column(column.name(), type));
    }

    /** The type of everything that an expression may name: stamps, and fields by their column or their heading. */
    public Map<Name, SqlType> inputTypes() {
        Map<Name, SqlType> types = new LinkedHashMap<>();
        readers.forEach((field, reader) -> types.put(field.heading(), reader.type()));
        readers.forEach((field, reader) -> {
            if (field.stored()) {
                types.put(field.column(), reader.type());
            }
        });
        for (FileSettings.Column column : load.file().columns()) {
            if (column.source() instanceof FileSettings.Stamp) {
                types.put(column.name(), column.type().orElseThrow());
            }
        }
        return types;
    }

    private Optional<Declared> declared(ColumnMap.Field field) {
        if (!field.stored()) {
            return Optional.empty();
        }
        Optional<FileSettings.Column> column = load.file().column(field.column());
        Optional<SqlType> stored = shape.type(field.column()).filter(type -> shape.binding());
        if (stored.isEmpty()) {
            return column.flatMap(FileSettings.Column::declared);
        }
        Declared form = column.map(listed -> listed.as(stored.get())).orElseGet(() -> new Declared(stored.get()));
        form.objection().ifPresent(objection -> {
            throw target.failure("Column " + field.column() + " of " + target.name() + ": " + objection, "");
        });
        return Optional.of(form);
    }

    private void watch(Delivery delivery, List<ColumnSurvey> surveys) {
        if (surveys.stream().noneMatch(ColumnSurvey::needsValues)) {
            return;
        }
        int[] places = places(delivery);
        DelimitedFile reader = delivery.reader();
        reader.scan(row -> {
            for (int i = 0; i < places.length && row.fault().isEmpty(); i++) {
                String field = places[i] < 0 ? null : row.fields().get(places[i]);
                if (field != null) {
                    surveys.get(i).see(reader, row.line(), field);
                }
            }
        });
        session.stopIfCancelled();
    }

    /** In a table that is built anew, a column that has no value today keeps its type, and any other keeps its kind. */
    private FileColumn finish(ColumnMap.Field field, ColumnSurvey survey, EarlierSpellings earlierSpellings) {
        Optional<Habit> habit = earlierSpellings.of(field.column());
        if (declared(field).isPresent()) {
            return survey.finish(habit);
        }
        Optional<SqlType> earlier = shape.type(field.column()).filter(type -> field.stored());
        if (!survey.hasValues() && earlier.isPresent()) {
            return FileColumn.plain(field.column(), earlier.get());
        }
        // The type of a column that has had no value was only a guess.
        FileColumn reader = earlier.filter(type -> !survey.isLike(type) && target.hasValuesIn(field.column()))
                .map(type -> survey.finishLike(type, habit))
                .orElseGet(() -> survey.finish(habit));
        survey.shortYears()
                .filter(any -> field.stored() && reader.type() instanceof SqlType.Text)
                .ifPresent(warnings::add);
        guessedTypes |= field.stored() && !survey.hasValues();
        return reader.storedAs(roomy(reader.type()));
    }

    private List<Trailer.Summed> summed(Trailer trailer, Delivery delivery) {
        List<Name> headings = map.headings(delivery);
        List<Trailer.Summed> summed = new ArrayList<>();
        for (Name name : trailer.sums().keySet()) {
            ColumnMap.Field field = map.fields().stream()
                    .filter(read ->
                            (read.column().equals(name) || read.heading().equals(name))
                                    && headings.contains(read.heading()))
                    .findFirst()
                    .orElseThrow(() -> target.failure(
                            "The trailer sums '" + name + "', and "
                                    + delivery.file().name() + " has no such column.",
                            Suggestions.hint(
                                    name.text(),
                                    headings.stream().map(Name::text).toList(),
                                    "")));
            summed.add(new Trailer.Summed(name, headings.indexOf(field.heading()), reader(field)));
        }
        return summed;
    }

    private static SqlType roomy(SqlType type) {
        if (type instanceof SqlType.Text text && !type.isLarge()) {
            return text.with(SqlType.CharacterSet.UNICODE)
                    .varying(Math.max(SHORTEST_INFERRED_TEXT, 2L * text.length()));
        }
        return type;
    }
}
