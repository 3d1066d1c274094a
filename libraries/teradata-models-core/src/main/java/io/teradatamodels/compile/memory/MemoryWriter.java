package io.teradatamodels.compile.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.FileTexts;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a memory as {@link MemoryReader} reads it. The form is binary because every command reads it first, in a JVM that has compiled
 * nothing yet. A text is written once, and after that as its number.
 */
final class MemoryWriter {
    static final int FORMAT = 4;

    static final byte NULL = 0;
    static final byte TEXT = 1;
    static final byte FLAG = 2;
    static final byte WHOLE_NUMBER = 3;
    static final byte LIST = 4;
    static final byte MAP = 5;
    static final byte DECIMAL = 6;

    private interface Element<T> {
        void write(T element) throws IOException;
    }

    private final DataOutputStream out;
    private final Map<String, Integer> numbers = new HashMap<>();

    private MemoryWriter(DataOutputStream out) {
        this.out = out;
    }

    static void write(CompileMemory memory, Path file) throws IOException {
        CRC32 checksum = new CRC32();
        try (DataOutputStream out = new DataOutputStream(
                new BufferedOutputStream(new CheckedOutputStream(Files.newOutputStream(file), checksum), 1 << 16))) {
            MemoryWriter writer = new MemoryWriter(out);
            out.writeInt(FORMAT);
            writer.text(memory.yamlParser);
            writer.entries(memory.yaml, writer::yaml);
            writer.entries(memory.drafted, writer::drafted);
            writer.entries(memory.finished, writer::finished);
            writer.entries(memory.written, writer::written);
            out.flush();
            out.writeLong(checksum.getValue());
        }
    }

    private void yaml(FileTexts.Parsed file) throws IOException {
        position(file.text().start());
        text(file.text().content());
        value(file.value());
    }

    private void value(Value value) throws IOException {
        out.writeInt(value.position().line());
        out.writeInt(value.position().column());
        out.writeInt(value.keyPosition().line());
        out.writeInt(value.keyPosition().column());
        text(value.written());
        if (value.isMap()) {
            out.writeByte(MAP);
            entries(value.map(), this::value);
        } else if (value.isList()) {
            out.writeByte(LIST);
            list(value.list(), this::value);
        } else {
            plain(value.content());
        }
    }

    private void drafted(Remembered.Drafted entry) throws IOException {
        out.writeLong(entry.key());
        list(entry.variables(), this::text);
        out.writeBoolean(entry.readsDate());
        list(entry.configs(), config -> {
            position(config.position());
            plain(config.plain());
        });
        list(entry.parents(), this::text);
        list(entry.mentioned(), this::text);
        out.writeBoolean(entry.dynamic());
        list(entry.warnings(), this::warning);
    }

    private void finished(Remembered.Finished entry) throws IOException {
        out.writeLong(entry.key());
        list(entry.lookedUp(), this::relation);
        out.writeBoolean(entry.dynamic());
        table(entry.columns().likely());
        boolean isSure = entry.columns().sure().equals(entry.columns().likely());
        out.writeBoolean(isSure);
        if (!isSure) {
            table(entry.columns().sure());
        }
        list(entry.descriptions().entrySet(), description -> {
            text(description.getKey().text());
            text(description.getValue());
        });
        out.writeLong(entry.outline());
        list(entry.warnings(), this::warning);
    }

    private void written(Remembered.Written entry) throws IOException {
        out.writeLong(entry.key());
        list(entry.restsOn(), this::text);
        bytes(entry.sql());
        bytes(entry.manifestEntry());
    }

    private void table(Catalog.Table table) throws IOException {
        relation(table.name());
        list(table.columns(), column -> {
            text(column.name().text());
            text(column.type().sql());
            list(column.format().stream().toList(), this::text);
        });
        out.writeBoolean(table.complete());
    }

    private void relation(RelationName relation) throws IOException {
        text(relation.database().text());
        text(relation.name().text());
    }

    private void warning(Diagnostic warning) throws IOException {
        position(warning.position().orElseThrow());
        text(warning.message());
        text(warning.hint());
        text(warning.topic().name());
    }

    private void position(Position position) throws IOException {
        text(position.file());
        out.writeInt(position.line());
        out.writeInt(position.column());
    }

    private void plain(@Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> map) {
            out.writeByte(MAP);
            list(map.entrySet(), entry -> {
                text(String.valueOf(entry.getKey()));
                plain(entry.getValue());
            });
        } else if (value instanceof List<?> elements) {
            out.writeByte(LIST);
            list(elements, this::plain);
        } else if (value instanceof Boolean flag) {
            out.writeByte(FLAG);
            out.writeBoolean(flag);
        } else if (value instanceof Integer number) {
            out.writeByte(WHOLE_NUMBER);
            out.writeInt(number);
        } else if (value instanceof BigDecimal number) {
            out.writeByte(DECIMAL);
            text(number.toString());
        } else if (value instanceof String text) {
            out.writeByte(TEXT);
            text(text);
        } else {
            out.writeByte(NULL);
        }
    }

    private <T> void entries(Map<String, T> entries, Element<T> element) throws IOException {
        list(List.copyOf(entries.entrySet()), entry -> {
            text(entry.getKey());
            element.write(entry.getValue());
        });
    }

    private <T> void list(Collection<T> elements, Element<T> element) throws IOException {
        out.writeInt(elements.size());
        for (T each : elements) {
            element.write(each);
        }
    }

    private void text(String text) throws IOException {
        Integer number = numbers.putIfAbsent(text, numbers.size());
        out.writeInt(number == null ? -1 : number);
        if (number == null) {
            bytes(ByteBuffer.wrap(text.getBytes(UTF_8)));
        }
    }

    private void bytes(ByteBuffer bytes) throws IOException {
        out.writeInt(bytes.remaining());
        out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }
}
