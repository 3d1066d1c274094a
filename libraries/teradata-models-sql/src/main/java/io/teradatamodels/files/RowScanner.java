package io.teradatamodels.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.input.SequenceReader;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One pass over a delimited file's rows, whatever their number of fields. */
final class RowScanner extends AbstractBaseCsvCallbackHandler<Row> {
    /**
     * The CSV library silently closes a quote that is still open at the end of the file. To notice that, we add a last line that no real file holds, and see whether a quoted field swallows it.
     */
    private static final String LAST_LINE = "\uFFFF";

    private static final int MOST_FIELDS = 1 << 16;

    /** How much of what is written in a field is its value. */
    enum Fields {
        /** A header's: no word stands for a null. */
        NAMES,
        VALUES,
        /** Blanks around a field are layout. */
        PADDED_VALUES
    }

    private final FileSource file;
    private final char quote;
    private final String delimiter;
    private final Optional<Escapes> escapes;
    private final Fields kind;
    private List<@Nullable String> fields = new ArrayList<>();
    private int line = 1;
    private int lines;
    private int filled;
    private int uncountedLines;

    RowScanner(FileSource file, FileFormat.Separated layout, String delimiter, Fields kind) {
        this.file = file;
        this.quote = layout.quote();
        this.delimiter = delimiter;
        this.escapes = layout.escape().map(escape -> new Escapes(escape, layout.quote(), delimiter));
        this.kind = kind;
    }

    /** Gives the rows after so many lines, and an empty one after a final line end. The skipped lines are not parsed, since a title may hold any quote. */
    void scan(int skipped, Predicate<Row> wantsMore) {
        try (FileText text = file.text()) {
            BufferedReader rest = new BufferedReader(text);
            while (uncountedLines < skipped && rest.readLine() != null) {
                uncountedLines++;
            }
            try {
                parse(escapes.map(known -> known.hide(rest)).orElse(rest), wantsMore);
            } catch (CsvParseException malformed) {
                throw explain(malformed, text);
            }
        } catch (IOException | UncheckedIOException failure) {
            throw file.cannotRead(line, failure);
        }
    }

    private void parse(Reader text, Predicate<Row> wantsMore) throws IOException {
        // Names are read by the library alone, which also refuses a delimiter and a quote that cannot work.
        if (kind == Fields.NAMES || delimiter.length() != 1 || escapes.isPresent()) {
            parseAnyLines(text, wantsMore);
            return;
        }
        SimpleLines simple = new SimpleLines(text, delimiter.charAt(0), quote);
        SimpleLines.FieldReader reader = this::add;
        for (handleBegin(1); simple.cutNext(reader); handleBegin(1)) {
            uncountedLines++;
            if (!wantsMore.test(buildRecord())) {
                return;
            }
        }
        parseAnyLines(simple.rest(), wantsMore);
    }

    private void parseAnyLines(Reader text, Predicate<Row> wantsMore) throws IOException {
        try (CsvReader<Row> reader = CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true)
                .maxBufferSize(DelimitedFile.LONGEST_FIELD)
                .build(this, new SequenceReader(text, new StringReader("\n" + LAST_LINE)))) {
            for (Row row : reader) {
                boolean ours = row.fields().size() == 1
                        && LAST_LINE.equals(row.fields().get(0));
                if (ours || !wantsMore.test(row)) {
                    return;
                }
            }
        }
    }

    @Override
    protected void handleBegin(long startingLineNumber) {
        fields = new ArrayList<>(fields.size());
        line = Math.toIntExact(startingLineNumber + uncountedLines);
        lines = 1;
        filled = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        String written = new String(buffer, offset, length);
        if (quoted && written.endsWith(LAST_LINE)) {
            throw unclosed();
        }
        if (index == MOST_FIELDS) {
            throw file.overlong(line, "has more than " + MOST_FIELDS + " fields");
        }
        file.requireText(line, written);
        if (quoted) {
            lines += (int) (written + ".").lines().count() - 1;
        }
        add(written, quoted);
    }

    private void add(String field, boolean quoted) {
        if (!field.isBlank()) {
            filled = fields.size() + 1;
        }
        String written = kind == Fields.PADDED_VALUES && !quoted ? field.strip() : field;
        boolean absent =
                kind == Fields.NAMES ? written.isEmpty() : file.format().isNull(written);
        fields.add(
                absent && (!quoted || file.format().origin() == FileFormat.Origin.DBT_SEED)
                        ? null
                        : unescaped(written));
    }

    @Override
    protected Row buildRecord() {
        return new Row(line, lines, fields, filled, Optional.empty());
    }

    private String unescaped(String written) {
        if (escapes.isEmpty()) {
            return written;
        }
        int hidden = escapes.get().hiddenLineEnds(written);
        lines += hidden;
        uncountedLines += hidden;
        return escapes.get().restore(written);
    }

    private DiagnosticException explain(CsvParseException malformed, FileText text) {
        if (ExceptionUtils.getRootCause(malformed) instanceof DiagnosticException own) {
            return own;
        }
        if (text.longestLine() >= DelimitedFile.LONGEST_FIELD) {
            return file.overlong(
                    line, "has a field that is longer than " + DelimitedFile.LONGEST_FIELD + " characters");
        }
        return unclosed();
    }

    private DiagnosticException unclosed() {
        return new DiagnosticException(
                file.at(line),
                "A quote in this row is not closed, or text follows its closing quote.",
                "Close the quote, and double any quote inside a quoted value. If the file writes \\\" for that, set escape: \\");
    }
}
