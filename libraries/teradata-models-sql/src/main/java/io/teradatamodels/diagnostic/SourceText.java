package io.teradatamodels.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** A user's text, and the place where it starts. */
public record SourceText(Position start, String content) {
    /** Reads a UTF-8 file of a project. */
    public static SourceText read(Path root, Path file) {
        return read(root, file, UTF_8);
    }

    public static SourceText read(Path root, Path file, Charset encoding) {
        Position start = Position.startOf(name(root, file));
        try {
            return of(root, file, Files.readString(file, encoding));
        } catch (CharacterCodingException notUtf8) {
            throw new DiagnosticException(
                    start, "This file is not " + encoding + " text.", "Save it with the encoding UTF-8.");
        } catch (IOException failure) {
            throw new DiagnosticException(start, "Cannot read this file: " + failure + ".", "");
        }
    }

    /** A file that has some text, with its line ends made alike. */
    public static SourceText of(Path root, Path file, String text) {
        return new SourceText(
                Position.startOf(name(root, file)),
                StringUtils.removeStart(text, '\uFEFF').replace("\r\n", "\n").replace('\r', '\n'));
    }

    /** A file as messages name it. */
    public static String name(Path root, Path file) {
        if (file.equals(root)) {
            return "";
        }
        // This is what relativize gives, at a fraction of its cost.
        Path shown = file.startsWith(root)
                ? file.subpath(root.getNameCount(), file.getNameCount()).normalize()
                : file;
        return shown.toString().replace(File.separatorChar, '/');
    }

    public Position position(int offset) {
        return start.advance(content, offset);
    }
}
