package io.teradatamodels.materialize;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Connector;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.ResultText;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Streams a query's rows to a delimited file, which appears whole or not at all. */
public record Export(Warehouse warehouse, Session session, ExportFile format, Path path, boolean appends) {
    /** Below about this many rows, an ordinary query is done before FastExport has logged on. */
    private static final int FASTEXPORT_ROWS = 100_000;

    /** FastExport's answer to a query that one AMP would serve. */
    private static final int SINGLE_AMP = 3695;

    private static final Set<Integer> TEXT =
            Set.of(Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB, Types.OTHER, Types.SQLXML);

    static Export of(Job job, ExportFile format, String path) {
        return new Export(
                job.warehouse(),
                job.session(),
                format,
                job.compilation().project().root().resolve(path),
                false);
    }

    /** Writes the files that a node's config asks for, once it is published. */
    static void all(Job job) {
        for (Value written : job.config().get("export").map(Value::list).orElse(List.of())) {
            ExportFile format = ExportFile.of(written);
            Export export = of(job, format, job.render(format.path(), Map.of()));
            if (format.query().isPresent()) {
                export.forNode(
                        job, job.session().admit(job.render(format.query().get(), Map.of())));
            } else if (job.options().exports()) {
                export.note(job, export.relation(job.target()));
            }
        }
    }

    /** Exports a query on the node's own session, which alone sees its volatile tables. */
    long forNode(Job job, String query) {
        return job.options().exports() ? note(job, write(session, query)) : 0;
    }

    private long note(Job job, long rows) {
        job.note(String.format(
                Locale.ROOT,
                "Exported %s to %s",
                Words.count(rows, "row"),
                SourceText.name(job.compilation().project().root(), path)));
        return rows;
    }

    Export appending() {
        return new Export(warehouse, session, format, path, true);
    }

    public long relation(RelationName relation) {
        String query = "SELECT * FROM " + relation.quoted()
                + format.orderBy()
                        .map(order -> " ORDER BY " + String.join(", ", order.texts()))
                        .orElse("");
        return session.countRows(relation) < FASTEXPORT_ROWS ? write(session, query) : query(query);
    }

    /** Through FastExport, unless it cannot carry the query. */
    public long query(String query) {
        try {
            if (session.describe(query).stream()
                    .noneMatch(column -> column.type().isLarge())) {
                return warehouse.withUtility(Connector.Use.FASTEXPORT, session, fast -> write(fast, query));
            }
        } catch (RequestFailure failure) {
            if (failure.code() != SINGLE_AMP) {
                throw failure;
            }
        }
        return write(session, query);
    }

    private long write(Session reader, String query) {
        AtomicLong count = new AtomicLong();
        OutputFiles.replace(
                path,
                partial -> count.set(reader.export(query, rows -> {
                    // The encoder refuses a character that the encoding lacks, where a writer alone would put a
                    // question mark.
                    try (OutputStream file = start(partial);
                            Writer text = new OutputStreamWriter(
                                    path.toString().endsWith(".gz") ? new GZIPOutputStream(file, 1 << 16) : file,
                                    format.encoding().newEncoder());
                            CsvWriter csv = CsvWriter.builder()
                                    .fieldSeparator(format.delimiter())
                                    .lineDelimiter(LineDelimiter.LF)
                                    .quoteStrategy(new Quotes(format.nullMarker()))
                                    .build(text)) {
                        return copy(
                                rows,
                                format.quotes()
                                        ? csv::writeRecord
                                        : row -> text.write(row.stream()
                                                .map(StringUtils::defaultString)
                                                .collect(joining(String.valueOf(format.delimiter()), "", "\n"))));
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                })));
        return count.get();
    }

    private OutputStream start(Path partial) throws IOException {
        OutputStream file = Files.newOutputStream(partial);
        if (appends) {
            Files.copy(path, file);
        }
        return file;
    }

    private interface Lines {
        void write(List<@Nullable String> fields) throws IOException;
    }

    private long copy(ResultSet rows, Lines lines) throws SQLException, IOException {
        int[] types = ResultText.types(rows);
        if (format.header()) {
            lines.write(ResultText.labels(rows).stream()
                    .<@Nullable String>map(this::inert)
                    .toList());
        }
        long count = 0;
        for (; rows.next(); count++) {
            List<@Nullable String> row = ResultText.row(rows, types);
            for (int i = 0; i < types.length; i++) {
                String value = row.get(i);
                if (value == null) {
                    row.set(i, format.nullMarker().isEmpty() ? null : format.nullMarker());
                } else if (!format.nullMarker().isEmpty() && value.equals(format.nullMarker())) {
                    throw new DiagnosticException(
                            format.path().start(),
                            "A value is '" + value + "', which is also the null_marker, so " + path.getFileName()
                                    + " was not written.",
                            "Choose another marker.");
                } else if (format.spreadsheet() && TEXT.contains(types[i])) {
                    row.set(i, inert(value));
                }
            }
            lines.write(row);
        }
        return count;
    }

    private String inert(String text) {
        return format.spreadsheet()
                        && !text.isEmpty()
                        && ("\t\r".indexOf(text.charAt(0)) >= 0
                                || text.stripLeading().matches("(?s)[=+@-].*"))
                ? "'" + text
                : text;
    }

    /** Quotes tell the empty text, and the text "null", from a null. */
    private record Quotes(String nullMarker) implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return nullMarker.isEmpty() && value.equalsIgnoreCase("null");
        }
    }
}
