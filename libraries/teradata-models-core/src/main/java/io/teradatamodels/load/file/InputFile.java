package io.teradatamodels.load.file;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.files.DelimitedFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.security.DigestInputStream;
import java.util.HexFormat;
import org.apache.commons.lang3.Strings;

/**
 * One of a load's files, as it was when the run first saw it.
 *
 * @param name its path from the project's root
 * @param fixed whether the load names this very path, so that each day's file has it
 * @param checksum the SHA-256 of its bytes once unpacked, so that packing a file does not make it a new one
 */
public record InputFile(Path path, String name, boolean fixed, String checksum, long size, FileTime modified) {
    public static InputFile read(Path path, String name, boolean fixed) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return new InputFile(path, name, fixed, checksum(path), attributes.size(), attributes.lastModifiedTime());
        } catch (EOFException cut) {
            throw new DiagnosticException(
                    Position.startOf(name), "This packed file was cut short.", "Have it sent again.");
        } catch (IOException failure) {
            throw new DiagnosticException(Position.startOf(name), "Cannot read this file: " + failure + ".", "");
        }
    }

    /** What a file is known by, whether or not it is packed. */
    public static String unpacked(String name) {
        return Strings.CI.removeEnd(name, ".gz");
    }

    public String identity() {
        return unpacked(name);
    }

    /** Whether it has no bytes, once unpacked. */
    public boolean isEmpty() {
        return checksum.equals(HexFormat.of().formatHex(Checksums.digest().digest()));
    }

    /** Whether it still has its size and time, which is quick to ask. */
    public boolean looksUnchanged() {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return now.size() == size && now.lastModifiedTime().equals(modified);
        } catch (IOException gone) {
            return false;
        }
    }

    /** Whether it still has every byte, too. */
    public boolean isUnchanged() {
        try {
            return looksUnchanged() && checksum(path).equals(checksum);
        } catch (IOException gone) {
            return false;
        }
    }

    public DiagnosticException changedWhileRead(String outcome) {
        return new DiagnosticException(
                Position.startOf(name),
                "This file changed while it was being read. " + outcome,
                "Run again once it is complete. With ready_suffix, a load waits for a marker that says so.");
    }

    private static String checksum(Path path) throws IOException {
        try (DigestInputStream bytes = new DigestInputStream(DelimitedFile.open(path), Checksums.digest())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(bytes.getMessageDigest().digest());
        }
    }

    /** What to do if a file that was refused as a copy is none. */
    public String adviceIfNew() {
        return "If its rows are new and only look the same, let this file in with repeat_files: ['" + identity()
                + "'], or every file with repeat_files: true.";
    }
}
