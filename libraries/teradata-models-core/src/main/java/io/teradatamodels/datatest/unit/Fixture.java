package io.teradatamodels.datatest.unit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.files.Declared;
import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.files.FileFormat;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TemporalStandIn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The rows of a unit test's input or expectation. They are typed as a seed's are, through a scratch file. */
record Fixture(Value written, Project project, Path scratch) {
    /** Keeps a row whose every value is null from being an empty line. */
    private static final String ROW_NUMBER = "tdm_row";

    /** Only an empty field without quotes is read back as NULL. */
    private static final class QuotingAllButNull implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return true;
        }
    }

    /** What a test would write for the one row that a map holds. */
    static Value ofOneRow(Value row) {
        return row.holding(Map.of("rows", row.holding(List.of(row))));
    }

    /** The query, if the fixture is one. */
    Optional<SourceText> query() {
        return Optional.of(written)
                .filter(fixture -> format().equals("sql"))
                .map(fixture -> file().map(path -> SourceText.read(project.root(), path))
                        .orElseGet(() -> written.require("rows").source()));
    }

    /** Makes a table of the rows, and gives the columns that they name. Those that they leave out are null. */
    List<Name> create(Session session, RelationName table, Catalog.Table known, String kind, String index) {
        Typed typed = typed(known);
        Map<Name, SqlType> types = typed.types();
        if (types.isEmpty()) {
            throw new DiagnosticException(
                    written.position(),
                    "The columns of " + known.name().name() + " are not known, and these rows name none.",
                    "Declare its columns, or give this input as SQL.");
        }
        session.execute(Ddl.table(table, kind, types, index));
        if (!typed.rows().isEmpty()) {
            session.execute(
                    typed.given().isEmpty()
                            ? rowsOfNulls(table, types, typed.rows().size())
                            : Batch.insert(table, typed.given(), typed.rows()));
        }
        TemporalStandIn.convert(session, table, known.periods());
        return typed.given().stream().map(Catalog.Column::name).toList();
    }

    /** {@code rows} have a value for each of the {@code given} columns, and {@code types} has the other known columns too. */
    record Typed(Map<Name, SqlType> types, List<Catalog.Column> given, List<List<@Nullable Object>> rows) {}

    Typed typed(Catalog.Table known) {
        List<Map<Name, @Nullable String>> rows = rows();
        List<Name> names =
                rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
        Map<Name, SqlType> types = new LinkedHashMap<>();
        known.columns().forEach(column -> types.put(column.name(), roomy(column.type(), List.of())));
        for (Name name : names) {
            if (known.complete() && !types.containsKey(name)) {
                throw new DiagnosticException(
                        written.position(),
                        known.name().name() + " has no column '" + name + "'.",
                        Suggestions.hint(
                                name.text(),
                                types.keySet().stream().map(Name::text).toList(),
                                "Its columns are " + types.keySet() + "."));
            }
            types.computeIfPresent(
                    name,
                    (key, type) -> roomy(
                            type,
                            rows.stream()
                                    .map(row -> row.get(name))
                                    .filter(Objects::nonNull)
                                    .toList()));
        }
        List<List<@Nullable Object>> values = new ArrayList<>();
        List<Catalog.Column> given = typed(rows, names, types, values);
        given.forEach(column -> types.put(column.name(), column.type()));
        types.replaceAll((name, type) ->
                type.equals(Scalar.UNKNOWN) ? SqlType.Text.varchar(255, SqlType.CharacterSet.UNICODE) : type);
        return new Typed(types, given, values);
    }

    /** Refuses a text that a real column or parameter would cut. */
    void requireRoom(List<Catalog.Column> columns) {
        if (query().isPresent()) {
            return;
        }
        for (Map<Name, @Nullable String> row : rows()) {
            for (Catalog.Column column : columns) {
                String value = StringUtils.stripEnd(StringUtils.defaultString(row.get(column.name())), " ");
                if (column.type() instanceof SqlType.Text text && value.length() > text.length()) {
                    throw new DiagnosticException(
                            written.position(),
                            "The value for " + column.name() + " has " + value.length()
                                    + " characters, and would be cut to " + text.length() + ".",
                            "Shorten the value, or widen " + column.name() + ".");
                }
            }
        }
    }

    /** For rows that name no column. An INSERT must name one, so the first is given a null. */
    private static Batch rowsOfNulls(RelationName table, Map<Name, SqlType> types, int count) {
        Map.Entry<Name, SqlType> first = types.entrySet().iterator().next();
        List<@Nullable Object> row = Collections.<@Nullable Object>singletonList(null);
        return Batch.insert(
                table, List.of(new Catalog.Column(first.getKey(), first.getValue())), Collections.nCopies(count, row));
    }

    /** A text's length often comes from a sample, and is no reason to refuse a fixture. */
    private static SqlType roomy(SqlType type, List<String> values) {
        if (!(type instanceof SqlType.Text text)) {
            return type;
        }
        int longest = values.stream().mapToInt(String::length).reduce(1, Math::max);
        SqlType.Text wide = longest > text.length() ? text.varying(longest) : text;
        return values.stream().allMatch(Latin::holds) ? wide : wide.with(SqlType.CharacterSet.UNICODE);
    }

    private List<Catalog.Column> typed(
            List<Map<Name, @Nullable String>> rows,
            List<Name> names,
            Map<Name, SqlType> types,
            List<List<@Nullable Object>> values) {
        OutputFiles.replace(scratch, partial -> {
            try (CsvWriter csv =
                    CsvWriter.builder().quoteStrategy(new QuotingAllButNull()).build(partial)) {
                csv.writeRecord(
                        Stream.concat(Stream.of(ROW_NUMBER), names.stream().map(Name::text))
                                .toList());
                for (Map<Name, @Nullable String> row : rows) {
                    csv.writeRecord(Stream.<@Nullable String>concat(
                                    Stream.of("1"), names.stream().map(row::get))
                            .toList());
                }
            }
        });
        Map<Name, Declared> declared = names.stream()
                .filter(name -> !types.getOrDefault(name, Scalar.UNKNOWN).equals(Scalar.UNKNOWN))
                .collect(toMap(name -> name, name -> new Declared(requireNonNull(types.get(name)))));
        try {
            TypedFile file = TypedFile.survey(new DelimitedFile(scratch, "", FileFormat.DEFAULT), declared, true);
            file.forEachRow(row -> values.add(row.subList(1, row.size())));
            return file.columns().stream()
                    .skip(1)
                    .map(column -> new Catalog.Column(column.name(), column.type()))
                    .toList();
        } catch (DiagnosticException misfit) {
            throw new DiagnosticException(
                    written.position(),
                    misfit.diagnostics().get(0).message(),
                    "Mend the value, or declare the column's data_type.");
        } finally {
            OutputFiles.delete(scratch);
        }
    }

    private List<Map<Name, @Nullable String>> rows() {
        List<Map<Name, @Nullable String>> rows = new ArrayList<>();
        if (format().equals("dict")) {
            for (Value given : written.list("rows")) {
                Map<Name, @Nullable String> row = new LinkedHashMap<>();
                given.map()
                        .forEach((name, value) ->
                                row.put(new Name(name), value.content() == null ? null : value.text()));
                rows.add(row);
            }
            return rows;
        }
        Optional<Path> file = file();
        if (file.isEmpty()) {
            OutputFiles.write(scratch, written.text("rows"));
        }
        try {
            DelimitedFile csv = new DelimitedFile(
                    file.orElse(scratch),
                    file.map(path -> SourceText.name(project.root(), path)).orElse(""),
                    FileFormat.DEFAULT);
            List<Name> names = csv.names(Set.of(), true);
            csv.forEachRow((fields, line) -> {
                Map<Name, @Nullable String> row = new LinkedHashMap<>();
                names.forEach(name -> row.put(name, fields.get(row.size())));
                rows.add(row);
            });
            return rows;
        } catch (DiagnosticException malformed) {
            throw file.isPresent()
                    ? malformed
                    : new DiagnosticException(
                            written.position(),
                            malformed.diagnostics().get(0).message(),
                            malformed.diagnostics().get(0).hint());
        }
    }

    private String format() {
        return written.get("format")
                .map(format -> format.choice(List.of("dict", "csv", "sql")))
                .orElse(written.get("fixture").isPresent() ? "csv" : "dict");
    }

    private Optional<Path> file() {
        return written.get("fixture")
                .map(name -> project.fixtures(name.text() + "." + format()).stream()
                        .findFirst()
                        .orElseThrow(() -> new DiagnosticException(
                                name.position(),
                                "There is no fixture '" + name.text() + "'.",
                                "Add src/test/fixtures/" + name.text() + "." + format() + ".")));
    }
}
