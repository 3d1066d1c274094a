package io.teradatamodels.files;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file in which every value must be good, and whose columns have been named and typed by reading it. Its {@code emptyRows} are passed over. */
public record TypedFile(DelimitedFile file, List<FileColumn> columns, List<Diagnostic> warnings, long emptyRows) {
    private interface Reading {
        @Nullable
        Object read(FileColumn column, @Nullable String field);
    }

    /** Unless {@code keepNames}, a header's inner spaces become underscores. */
    public static TypedFile survey(DelimitedFile file, Map<Name, Declared> declared, boolean keepNames) {
        List<ColumnSurvey> surveys = file.names(declared.keySet(), keepNames).stream()
                .map(name -> new ColumnSurvey(name, Optional.ofNullable(declared.get(name)), file.format()))
                .toList();
        long emptyRows = file.forEachRow((fields, line) -> {
            for (int i = 0; i < surveys.size(); i++) {
                String field = fields.get(i);
                if (field != null) {
                    surveys.get(i).see(file, line, field);
                }
            }
        });
        ColumnSurvey.compare(surveys);
        TypedFile typed = new TypedFile(
                file,
                surveys.stream().map(survey -> survey.finish(Optional.empty())).toList(),
                surveys.stream().flatMap(survey -> survey.doubt().stream()).toList(),
                emptyRows);
        typed.requireReadable();
        return typed;
    }

    /** Gives each row's values, and stops at the first that does not fit. */
    public void forEachRow(Consumer<List<@Nullable Object>> action) {
        forEachRow(FileColumn::read, action);
    }

    /** Also stops at a number that a table would round, on the {@code local} target or on Teradata. */
    public void forEachRowToStore(boolean local, Consumer<List<@Nullable Object>> action) {
        forEachRow((column, field) -> column.readToStore(field, local), action);
    }

    private void forEachRow(Reading reading, Consumer<List<@Nullable Object>> action) {
        file.forEachRow((fields, line) -> {
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (int i = 0; i < columns.size(); i++) {
                values.add(read(reading, fields.get(i), line, i));
            }
            action.accept(values);
        });
    }

    /** A value that is not of its declared type at all is reported before anything is built. */
    private void requireReadable() {
        if (columns.stream().anyMatch(TypedFile::mayMisread)) {
            file.forEachRow((fields, line) -> {
                for (int i = 0; i < columns.size(); i++) {
                    if (mayMisread(columns.get(i))) {
                        read(FileColumn::read, fields.get(i), line, i);
                    }
                }
            });
        }
    }

    private static boolean mayMisread(FileColumn column) {
        return column.declared() && column.isParsed();
    }

    private @Nullable Object read(Reading reading, @Nullable String field, int line, int column) {
        try {
            return reading.read(columns.get(column), field);
        } catch (FileColumn.Misfit misfit) {
            throw misfit.at(file.at(line));
        }
    }
}
