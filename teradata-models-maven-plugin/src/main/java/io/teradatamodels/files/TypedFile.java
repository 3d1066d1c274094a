package io.teradatamodels.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A file whose columns have been named and typed by reading it once. */
public record TypedFile(DelimitedFile file, List<FileColumn> columns, List<Diagnostic> warnings) {
    /** Reads a file in which every value must be good. Unless {@code keepNames}, a header's inner spaces become underscores. */
    public static TypedFile survey(DelimitedFile file, Map<Name, Declared> declared, boolean keepNames) {
        List<ColumnSurvey> surveys = file.names(declared.keySet(), keepNames).stream()
                .map(name -> new ColumnSurvey(file, name, Optional.ofNullable(declared.get(name))))
                .toList();
        file.forEachRow(row ->
                forEachField(row, surveys.size(), (field, i) -> surveys.get(i).see(file, row.line(), field)));
        return new TypedFile(
                file,
                surveys.stream().map(ColumnSurvey::finish).toList(),
                surveys.stream().flatMap(survey -> survey.doubt().stream()).toList());
    }

    /** Reads a file that may hold bad rows, and of which every column is declared. */
    public static TypedFile tolerant(DelimitedFile file, Map<Name, Declared> declared) {
        List<SpellingVote> votes = file.names(declared.keySet(), false).stream()
                // A reject names its column as the table spells it.
                .map(written -> declared.keySet().stream()
                        .filter(written::equals)
                        .findFirst()
                        .orElse(written))
                .map(name -> new SpellingVote(file, name, requireNonNull(declared.get(name))))
                .toList();
        file.forEachRow(
                row -> forEachField(
                        row, votes.size(), (field, i) -> votes.get(i).see(row.line(), field)),
                (row, problem) -> {});
        return new TypedFile(file, votes.stream().map(SpellingVote::finish).toList(), List.of());
    }

    /** The types that hold some columns' values in all of some files. */
    public static Map<Name, SqlType> infer(
            List<DelimitedFile> files, Set<Name> known, List<Name> wanted, Consumer<Diagnostic> warnings) {
        Map<Name, ColumnSurvey> surveys = new LinkedHashMap<>();
        wanted.forEach(name -> surveys.put(name, new ColumnSurvey(files.get(0), name, Optional.empty())));
        for (DelimitedFile file : files) {
            List<Optional<ColumnSurvey>> own = file.names(known, false).stream()
                    .map(name -> Optional.ofNullable(surveys.get(name)))
                    .toList();
            file.forEachRow(
                    row -> forEachField(
                            row,
                            own.size(),
                            (field, i) -> own.get(i).ifPresent(survey -> survey.see(file, row.line(), field))),
                    (row, problem) -> {});
        }
        surveys.values().forEach(survey -> survey.doubt().ifPresent(warnings));
        return surveys.values().stream().map(ColumnSurvey::finish).collect(toMap(FileColumn::name, FileColumn::type));
    }

    /** Gives each row's values, and stops at the first that does not fit. */
    public void forEachRow(Consumer<List<@Nullable Object>> action) {
        file.forEachRow(row -> {
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            try {
                columns.forEach(column -> values.add(column.read(row.fields().get(values.size()))));
            } catch (FileColumn.Misfit misfit) {
                throw misfit.at(file.at(row.line()));
            }
            action.accept(values);
        });
    }

    private static void forEachField(DelimitedFile.Row row, int count, ObjIntConsumer<String> action) {
        for (int i = 0; i < count; i++) {
            String field = row.fields().get(i);
            if (field != null) {
                action.accept(field, i);
            }
        }
    }
}
