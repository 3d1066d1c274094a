package io.teradatamodels.artifact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** SHA-256, in hexadecimal. */
public final class Checksums {
    private Checksums() {}

    public static String of(String text) {
        return HexFormat.of().formatHex(digest().digest(text.getBytes(UTF_8)));
    }

    public static String of(Path file) {
        try (DigestInputStream bytes = new DigestInputStream(Files.newInputStream(file), digest())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(bytes.getMessageDigest().digest());
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot read " + file + ": " + failure + ".", "");
        }
    }

    /** The digest that a text file would have in UTF-8, with a line feed at the end of each line and no byte order mark. */
    public static String ofLines(Path file, Charset encoding) {
        MessageDigest digest = digest();
        try (BOMInputStream bytes =
                BOMInputStream.builder().setInputStream(inUtf8(file, encoding)).get()) {
            // A large seed has too many lines to take one at a time. In UTF-8, no other character has the byte of a
            // line end.
            byte[] block = new byte[1 << 16];
            char last = bytes.hasBOM() ? '\uFEFF' : '\n';
            for (int count = bytes.read(block); count > 0; count = bytes.read(block)) {
                int start = last == '\r' && block[0] == '\n' ? 1 : 0;
                String text = new String(block, start, count - start, ISO_8859_1);
                if (text.indexOf('\r') < 0) {
                    digest.update(block, start, count - start);
                } else {
                    digest.update(text.replace("\r\n", "\n").replace('\r', '\n').getBytes(ISO_8859_1));
                }
                last = (char) block[count - 1];
            }
            if (last != '\n' && last != '\r') {
                digest.update((byte) '\n');
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot read " + file + ": " + failure + ".", "");
        }
    }

    private static InputStream inUtf8(Path file, Charset encoding) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        return encoding.equals(UTF_8)
                ? bytes
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(bytes, encoding))
                        .setCharset(UTF_8)
                        .get();
    }

    public static MessageDigest digest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
