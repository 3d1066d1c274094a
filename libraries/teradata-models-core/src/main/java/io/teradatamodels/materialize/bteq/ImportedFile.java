package io.teradatamodels.materialize.bteq;

import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.bteq.RecordForm;
import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.files.FileText;
import io.teradatamodels.sql.types.SqlType;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The file of an .IMPORT, from which each USING request takes the next record. */
final class ImportedFile implements AutoCloseable {
    /** Teradata's error for a record that does not match its USING clause. */
    static final int MISMATCH = 2673;

    /** A record's values, or else why it does not fit. Its position is in the data file. */
    record Entry(Position position, List<@Nullable Object> values, Optional<String> fault) {}

    private final Instruction.OpenImport command;
    private final Charset encoding;
    private final Closeable source;
    private int number;

    /** {@code encoding} is absent if the script does not choose one. */
    ImportedFile(Instruction.OpenImport command, Path path, Optional<Charset> encoding) {
        this.command = command;
        this.encoding =
                encoding.orElse(command.form().isBinary() ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
        try {
            this.source = command.form().isBinary()
                    ? new BufferedInputStream(Files.newInputStream(path))
                    : new BufferedReader(FileText.open(path, this.encoding));
        } catch (IOException failure) {
            throw cannotRead(failure);
        }
    }

    String name() {
        return command.file();
    }

    /** Absent at the end of the file. */
    Optional<Entry> next(List<ScriptRequest.Field> fields) {
        try {
            while (true) {
                number++;
                Optional<Entry> entry = source instanceof BufferedReader lines
                        ? line(lines, fields)
                        : binary((InputStream) source, fields);
                // An empty line can only be a record of one field.
                boolean isBlank = entry.isPresent()
                        && entry.get().values().isEmpty()
                        && entry.get().fault().isEmpty();
                if (entry.isEmpty() || (number > command.skipped() && !isBlank)) {
                    return entry;
                }
            }
        } catch (IOException failure) {
            throw cannotRead(failure);
        }
    }

    private Optional<Entry> line(BufferedReader lines, List<ScriptRequest.Field> fields) throws IOException {
        String line = lines.readLine();
        if (line == null) {
            return Optional.empty();
        }
        if (line.isEmpty() && fields.size() > 1) {
            return Optional.of(of(List.of()));
        }
        if (line.indexOf(FileText.UNDECODABLE) >= 0) {
            return Optional.of(faulty("This line is not " + encoding
                    + " text. Name the file's character set with .SET SESSION CHARSET."));
        }
        return Optional.of(command.form() == RecordForm.VARTEXT ? delimited(line, fields) : fixed(line, fields));
    }

    /** VARTEXT has no quotes, an empty field is a null, and a delimiter may end the line. */
    private Entry delimited(String line, List<ScriptRequest.Field> fields) {
        String[] texts = line.split(Pattern.quote(command.delimiter()), -1);
        if (texts.length != fields.size() && !(texts.length == fields.size() + 1 && texts[fields.size()].isEmpty())) {
            return faulty("This record has " + Words.count(texts.length, "field") + ", and the USING clause has "
                    + fields.size() + ".");
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (ScriptRequest.Field field : fields) {
            String text = texts[values.size()];
            if (text.length() > length(field)) {
                return faulty("The field " + field.name() + " has " + text.length() + " characters, and is "
                        + field.type().sql() + ".");
            }
            values.add(text.isEmpty() ? null : text);
        }
        return of(values);
    }

    /** A report's lines lack their last blanks. */
    private Entry fixed(String line, List<ScriptRequest.Field> fields) {
        int width = fields.stream().mapToInt(ImportedFile::length).sum();
        if (line.stripTrailing().length() > width) {
            return faulty("This record has " + line.length() + " characters, and the USING clause has " + width + ".");
        }
        String padded = StringUtils.rightPad(line, width);
        List<@Nullable Object> values = new ArrayList<>();
        int start = 0;
        for (ScriptRequest.Field field : fields) {
            values.add(padded.substring(start, start + length(field)));
            start += length(field);
        }
        return of(values);
    }

    private static int length(ScriptRequest.Field field) {
        return field.type() instanceof SqlType.Text text ? text.length() : Integer.MAX_VALUE;
    }

    /** A record is its length in two bytes, its data and a line end. */
    private Optional<Entry> binary(InputStream bytes, List<ScriptRequest.Field> fields) throws IOException {
        int low = bytes.read();
        if (low < 0) {
            return Optional.empty();
        }
        int length = low + (Math.max(0, bytes.read()) << Byte.SIZE);
        ByteBuffer record = ByteBuffer.wrap(bytes.readNBytes(length)).order(ByteOrder.LITTLE_ENDIAN);
        int end = bytes.read();
        if ((end == '\r' ? bytes.read() : end) != '\n') {
            throw new DiagnosticException(
                    command.position(),
                    "Record " + number + " of " + command.file() + " is not in the binary form of " + command.form()
                            + ".",
                    "For a file of text, write .IMPORT VARTEXT or .IMPORT REPORT.");
        }
        try {
            List<@Nullable Object> values = values(record, fields);
            return Optional.of(
                    record.hasRemaining() ? faulty("This record is longer than the USING clause.") : of(values));
        } catch (BufferUnderflowException | DateTimeException | NumberFormatException mismatch) {
            return Optional.of(faulty("This record does not have the fields of the USING clause."));
        }
    }

    private List<@Nullable Object> values(ByteBuffer record, List<ScriptRequest.Field> fields) {
        byte[] nulls = new byte[command.form() == RecordForm.INDICDATA ? (fields.size() + 7) / 8 : 0];
        record.get(nulls);
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            SqlType type = fields.get(i).type();
            if (!BinaryFields.takes(type)) {
                throw new DiagnosticException(
                        command.position(),
                        "A field of the type " + type.sql() + " cannot be read from a binary file.",
                        "");
            }
            Object value = BinaryFields.read(record, type, encoding);
            values.add(nulls.length > 0 && (nulls[i / 8] & (0x80 >> (i % 8))) != 0 ? null : value);
        }
        return values;
    }

    private Entry of(List<@Nullable Object> values) {
        return new Entry(new Position(command.file(), number, 1), values, Optional.empty());
    }

    private Entry faulty(String fault) {
        return new Entry(new Position(command.file(), number, 1), List.of(), Optional.of(fault));
    }

    private DiagnosticException cannotRead(IOException failure) {
        return new DiagnosticException(
                        command.position(),
                        "Cannot read " + command.file() + ": " + failure + ".",
                        "A path starts at the project's root.")
                .about(failure instanceof NoSuchFileException ? Topic.MISSING_FILE : Topic.OTHER);
    }

    @Override
    public void close() {
        try {
            source.close();
        } catch (IOException failure) {
            throw cannotRead(failure);
        }
    }
}
