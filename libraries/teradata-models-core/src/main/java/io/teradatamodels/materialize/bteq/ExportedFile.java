package io.teradatamodels.materialize.bteq;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Replacement;
import io.teradatamodels.bteq.RecordForm;
import io.teradatamodels.bteq.ReportLayout;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.SqlType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The new content of a file that a script exports to. Each query adds to it, and it takes the old file's place only when it is published. */
final class ExportedFile implements AutoCloseable {
    private static final int LONGEST_RECORD = 0xFFFF;

    /** What decides how a result is written. */
    record Shape(RecordForm form, ReportLayout layout, long limit, Optional<Charset> encoding, Position position) {}

    private final Path path;
    private final Replacement content;
    private long keptBytes;
    private long keptRows;
    private long rows;
    private long cutRows;

    ExportedFile(Path path) {
        this.path = path;
        this.content = new Replacement(path);
        discard();
    }

    /** Where the rows so far can be read. */
    Path partial() {
        return content.partial();
    }

    /** Adds a result, and gives its count of rows. */
    long write(ResultSet result, List<ReportColumn> columns, Shape shape) throws SQLException {
        long limit = Math.min(shape.limit(), shape.layout().rowLimit());
        long count = 0;
        int[] types = ResultText.types(result);
        Charset encoding =
                shape.encoding().orElse(shape.form().isBinary() ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
        try (OutputStream bytes =
                        new BufferedOutputStream(Files.newOutputStream(partial(), StandardOpenOption.APPEND));
                Writer text = new OutputStreamWriter(bytes, encoding.newEncoder())) {
            ReportWriter report = new ReportWriter(shape.layout(), columns, text);
            ByteBuffer record = ByteBuffer.allocate(LONGEST_RECORD).order(ByteOrder.LITTLE_ENDIAN);
            while (result.next()) {
                if (count++ >= limit) {
                    continue;
                }
                if (shape.form().isBinary()) {
                    writeRecord(ResultText.row(result, types), columns, shape, record.clear(), encoding);
                    bytes.write(new byte[] {(byte) record.position(), (byte) (record.position() >> Byte.SIZE)});
                    bytes.write(record.array(), 0, record.position());
                    bytes.write('\n');
                } else {
                    report.write(ResultText.row(result, types));
                }
            }
            report.finish();
            rows += Math.min(count, limit);
            cutRows += report.cutRows();
            return count;
        } catch (CharacterCodingException unmappable) {
            throw new DiagnosticException(
                    shape.position(),
                    "Row " + count + " has a character that " + encoding + " lacks.",
                    "Write a REPORT, after .SET SESSION CHARSET 'UTF8'.");
        } catch (BufferOverflowException tooLong) {
            throw new DiagnosticException(
                    shape.position(),
                    "Row " + count + " takes more than " + LONGEST_RECORD + " bytes.",
                    "Write a REPORT.");
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(path, failure);
        }
    }

    private static void writeRecord(
            List<@Nullable String> row, List<ReportColumn> columns, Shape shape, ByteBuffer record, Charset encoding)
            throws CharacterCodingException {
        CharsetEncoder encoder = encoding.newEncoder();
        byte[] nulls = new byte[shape.form() == RecordForm.INDICDATA ? (row.size() + 7) / 8 : 0];
        record.put(nulls);
        for (int i = 0; i < row.size(); i++) {
            SqlType type = columns.get(i).type();
            // The server chooses how many bytes a CHAR takes in a character set of several bytes.
            boolean hasKnownSize = encoder.maxBytesPerChar() == 1
                    || !(type instanceof SqlType.Text text && text.kind() == SqlType.Text.Kind.CHAR);
            if (!BinaryFields.takes(type) || !hasKnownSize) {
                throw new DiagnosticException(
                        shape.position(),
                        "A column of the type " + type.brief() + " cannot be written to this binary file.",
                        "Cast it to VARCHAR.");
            }
            if (row.get(i) == null && nulls.length > 0) {
                nulls[i / 8] |= (byte) (0x80 >> (i % 8));
            }
            BinaryFields.write(record, type, row.get(i), encoder);
        }
        record.put(0, nulls);
    }

    /** Keeps what the last request wrote. */
    void keep() {
        keptBytes = partial().toFile().length();
        keptRows = rows;
    }

    /** Takes out what a request wrote before it failed, or before it is sent again. */
    void discard() {
        rows = keptRows;
        try (FileChannel file = FileChannel.open(partial(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            file.truncate(keptBytes);
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(path, failure);
        }
    }

    /** Gives the line that tells of it. */
    String publish(Path root) {
        content.publish();
        String line = "Exported " + Words.count(rows, "row") + " to " + SourceText.name(root, path);
        return cutRows == 0 ? line : line + ", and cut " + cutRows + " of them at the WIDTH.";
    }

    @Override
    public void close() {
        content.close();
    }
}
