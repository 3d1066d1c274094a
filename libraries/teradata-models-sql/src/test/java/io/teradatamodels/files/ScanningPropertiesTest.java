package io.teradatamodels.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanningPropertiesTest {
    private static final List<String> USUAL = List.of("", "a", "12.5", " b ", "é語", "\"\"", "\"c\"", "\"d, ;\te\"");
    private static final List<String> ODD = List.of(
            "\"", "\"f\"\"g\"", " \"h\"", "\"i\" ", "j\"k", "\"l\"m", "\"n\r\no\"", "\r", "\0", "p".repeat(20_000));

    private final Random random = new Random(22);

    @TempDir
    Path folder;

    private String line(String delimiter, int oddOneIn) {
        return IntStream.range(0, random.nextInt(5))
                .mapToObj(field -> random.nextInt(oddOneIn) == 0
                        ? ODD.get(random.nextInt(ODD.size()))
                        : USUAL.get(random.nextInt(USUAL.size())))
                .collect(Collectors.joining(delimiter, "", random.nextBoolean() ? "\n" : "\r\n"));
    }

    /** With no word for a null, names and values differ only in that the CSV library alone reads the names. */
    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t", " "})
    void cutsLinesAsTheLibraryDoes(String delimiter) throws IOException {
        for (int i = 0; i < 150; i++) {
            int lines = i % 15 == 0 ? 2000 : random.nextInt(8);
            StringBuilder text = new StringBuilder();
            IntStream.range(0, lines).forEach(line -> text.append(line(delimiter, 3 * lines)));
            Path file = Files.writeString(
                    folder.resolve("rows.csv"), text.substring(0, Math.max(0, text.length() - random.nextInt(3))));
            List<Object> ours = scan(file, delimiter, RowScanner.Fields.VALUES);
            List<Object> libraries = scan(file, delimiter, RowScanner.Fields.NAMES);
            for (int row = 0; row < Math.min(ours.size(), libraries.size()); row++) {
                assertThat(ours.get(row)).isEqualTo(libraries.get(row));
            }
            assertThat(ours).hasSameSizeAs(libraries);
        }
    }

    private static List<Object> scan(Path path, String delimiter, RowScanner.Fields kind) {
        FileFormat format = FileFormat.of(FileFormat.Origin.FEED, Optional.of(delimiter), UTF_8);
        List<Object> seen = new ArrayList<>();
        try {
            new RowScanner(
                            new FileSource(path, "rows.csv", format),
                            (FileFormat.Separated) format.layout(),
                            delimiter,
                            kind)
                    .scan(0, seen::add);
        } catch (DiagnosticException failure) {
            seen.add(failure.getMessage());
        }
        return seen;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 70_000, 1_000_000})
    void givesTheSameRowsHoweverManyAreKept(int mostKeptBytes) throws IOException {
        Path path = Files.writeString(folder.resolve("rows.csv"), "a,b\n" + "1,\n\"\",é語\n".repeat(6000));
        List<FileSource> parsed = new ArrayList<>();
        DataRows rows = new DataRows(
                new FileSource(path, "rows.csv", FileFormat.DEFAULT),
                2,
                (file, action) -> {
                    parsed.add(file);
                    new RowScanner(file, (FileFormat.Separated) file.format().layout(), ",", RowScanner.Fields.VALUES)
                            .scan(1, row -> {
                                if (!row.isBlankLine()) {
                                    action.accept(row.fields(), row.line());
                                }
                                return true;
                            });
                    return 0;
                },
                mostKeptBytes);
        List<String> first = all(rows);
        assertThat(first).hasSize(12_000).startsWith("2[1, null]", "3[, é語]");
        assertThat(all(rows)).isEqualTo(first);
        assertThat(parsed).hasSize(mostKeptBytes == 1_000_000 ? 1 : 2);

        Files.writeString(path, Files.readString(path).replaceFirst("1", "2"));
        assertThatThrownBy(() -> all(rows))
                .hasMessageContaining("rows.csv:1:1: This file changed while it was being read");
    }

    private static List<String> all(DataRows rows) {
        List<String> all = new ArrayList<>();
        rows.forEach((fields, line) -> all.add(line + fields.toString()));
        return all;
    }

    @Test
    void refusesAHeaderThatChangedBeforeTheRowsWereRead() throws IOException {
        Path path = Files.writeString(folder.resolve("rows.csv"), "a,b\n1,2\n");
        DelimitedFile file = new DelimitedFile(path, "rows.csv", FileFormat.DEFAULT);
        Files.writeString(path, "b,a\n2,1\n");
        assertThatThrownBy(() -> file.forEachRow((fields, line) -> {})).hasMessageContaining("This file changed");
    }
}
