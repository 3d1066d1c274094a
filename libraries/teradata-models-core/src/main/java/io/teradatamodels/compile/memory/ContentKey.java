package io.teradatamodels.compile.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.sql.types.RelationName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A digest of what a result was worked out from. Two different CRCs give 64 bits, and unlike SHA-256 they are fast in a JVM that has only just
 * started. They hide nothing, so a secret goes in only as a cryptographic digest.
 */
public final class ContentKey {
    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();
    private final byte[] scratch = new byte[Long.BYTES];

    public ContentKey add(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        add(bytes.length);
        return add(bytes, bytes.length);
    }

    public ContentKey add(RelationName relation) {
        return add(relation.database().text()).add(relation.name().text());
    }

    public ContentKey add(long number) {
        for (int place = 0; place < Long.BYTES; place++) {
            scratch[place] = (byte) (number >>> (Byte.SIZE * place));
        }
        return add(scratch, Long.BYTES);
    }

    public ContentKey add(ByteBuffer bytes) {
        first.update(bytes.duplicate());
        second.update(bytes.duplicate());
        return this;
    }

    /** A file counts by its bytes, never by its time. One that cannot be read counts as changed. */
    public ContentKey add(Path file) {
        if (!Files.isRegularFile(file)) {
            return add(-1);
        }
        byte[] buffer = new byte[1 << 16];
        try (InputStream bytes = Files.newInputStream(file)) {
            for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
                add(buffer, count);
            }
            return add(Files.size(file));
        } catch (IOException unreadable) {
            return add(System.nanoTime());
        }
    }

    private ContentKey add(byte[] bytes, int count) {
        first.update(bytes, 0, count);
        second.update(bytes, 0, count);
        return this;
    }

    public long value() {
        return first.getValue() << Integer.SIZE | second.getValue();
    }
}
