package io.teradatamodels.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.IntPredicate;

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
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), encoding))) {
            boolean unended = !take(lines, next -> next == '\uFEFF').isEmpty();
            // A large seed has too many lines to take one at a time.
            char[] block = new char[1 << 16];
            for (int count = lines.read(block); count >= 0; count = lines.read(block)) {
                String text = unixLines(new String(block, 0, count) + completion(block[count - 1], lines));
                digest.update(text.getBytes(UTF_8));
                unended = !text.endsWith("\n");
            }
            if (unended) {
                digest.update((byte) '\n');
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot read " + file + ": " + failure + ".", "");
        }
    }

    /** What belongs with the last character of a block: the rest of a line end, or of a pair of surrogates. */
    private static String completion(char last, BufferedReader rest) throws IOException {
        return take(rest, next -> last == '\r' ? next == '\n' : Character.isSurrogatePair(last, (char) next));
    }

    /** Reads the next character only if it is wanted. */
    private static String take(BufferedReader text, IntPredicate wanted) throws IOException {
        text.mark(1);
        int next = text.read();
        if (wanted.test(next)) {
            return String.valueOf((char) next);
        }
        text.reset();
        return "";
    }

    private static String unixLines(String text) {
        return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }

    public static MessageDigest digest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
