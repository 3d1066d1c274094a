package io.teradatamodels.compile.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.compile.check.KnownRelations;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.FileTexts;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** Reads what {@link MemoryWriter} wrote. */
final class MemoryReader {
    private final ByteBuffer in;
    private final List<String> texts = new ArrayList<>();
    private final Map<String, SqlType> types = new HashMap<>();

    private MemoryReader(ByteBuffer in) {
        this.in = in;
    }

    static CompileMemory read(byte[] bytes) {
        CompileMemory memory = new CompileMemory();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int end = bytes.length - Long.BYTES;
        if (end < Integer.BYTES || in.getInt() != MemoryWriter.FORMAT) {
            return memory;
        }
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, end);
        if (checksum.getValue() == in.getLong(end)) {
            MemoryReader reader = new MemoryReader(in);
            memory.yamlParser = reader.text();
            reader.entries(memory.yaml, reader::yaml);
            reader.entries(memory.drafted, reader::drafted);
            reader.entries(memory.finished, reader::finished);
            reader.entries(memory.written, reader::written);
        }
        return memory;
    }

    static SqlType type(String sql) {
        return sql.equals(Scalar.UNKNOWN.sql()) ? Scalar.UNKNOWN : SqlParser.parseDataType(sql);
    }

    private FileTexts.Parsed yaml() {
        SourceText text = new SourceText(position(), text());
        return new FileTexts.Parsed(text, value(text.start().file()));
    }

    private Value value(String file) {
        Position position = new Position(file, in.getInt(), in.getInt());
        Position keyPosition = new Position(file, in.getInt(), in.getInt());
        String written = text();
        byte kind = in.get();
        Object content = switch (kind) {
            case MemoryWriter.MAP -> entries(new LinkedHashMap<>(), () -> value(file));
            case MemoryWriter.LIST -> List.copyOf(list(() -> value(file)));
            default -> plain(kind);
        };
        return new Value(position, keyPosition, content, written);
    }

    private Remembered.Drafted drafted() {
        return new Remembered.Drafted(
                in.getLong(),
                list(this::text),
                flag(),
                list(() -> Value.of(position(), plain())),
                list(this::text),
                list(this::text),
                flag(),
                list(this::warning));
    }

    private Remembered.Finished finished() {
        return new Remembered.Finished(
                in.getLong(),
                list(this::relation),
                flag(),
                description(),
                descriptions(),
                in.getLong(),
                list(this::warning));
    }

    private Remembered.Written written() {
        return new Remembered.Written(in.getLong(), list(this::text), bytes(), bytes());
    }

    private KnownRelations.Description description() {
        Catalog.Table likely = table();
        return new KnownRelations.Description(likely, flag() ? likely : table());
    }

    private Map<Name, String> descriptions() {
        Map<Name, String> descriptions = new LinkedHashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            descriptions.put(new Name(text()), text());
        }
        return descriptions;
    }

    private Catalog.Table table() {
        return new Catalog.Table(relation(), list(this::column), flag());
    }

    private Catalog.Column column() {
        Name name = new Name(text());
        SqlType type = types.computeIfAbsent(text(), MemoryReader::type);
        return new Catalog.Column(name, type, in.getInt() == 0 ? Optional.empty() : Optional.of(text()));
    }

    private RelationName relation() {
        return RelationName.of(text(), text());
    }

    private Diagnostic warning() {
        return Diagnostic.warning(position(), text(), text())
                .about(EnumUtils.getEnum(Topic.class, text(), Topic.OTHER));
    }

    private Position position() {
        return new Position(text(), in.getInt(), in.getInt());
    }

    private @Nullable Object plain() {
        return plain(in.get());
    }

    private @Nullable Object plain(byte kind) {
        return switch (kind) {
            case MemoryWriter.TEXT -> text();
            case MemoryWriter.DECIMAL -> new BigDecimal(text());
            case MemoryWriter.FLAG -> flag();
            case MemoryWriter.WHOLE_NUMBER -> in.getInt();
            case MemoryWriter.LIST -> this.<@Nullable Object>list(this::plain);
            case MemoryWriter.MAP ->
                this.<@Nullable Object>entries(new LinkedHashMap<String, @Nullable Object>(), this::plain);
            default -> null;
        };
    }

    private <T extends @Nullable Object> Map<String, T> entries(Map<String, T> entries, Supplier<T> value) {
        for (int left = in.getInt(); left > 0; left--) {
            entries.put(text(), value.get());
        }
        return entries;
    }

    private <T extends @Nullable Object> List<T> list(Supplier<T> element) {
        int size = in.getInt();
        List<T> elements = new ArrayList<>(size);
        while (elements.size() < size) {
            elements.add(element.get());
        }
        return elements;
    }

    private boolean flag() {
        return in.get() != 0;
    }

    private String text() {
        int number = in.getInt();
        if (number >= 0) {
            return texts.get(number);
        }
        ByteBuffer bytes = bytes();
        String text = new String(bytes.array(), bytes.arrayOffset(), bytes.remaining(), UTF_8);
        texts.add(text);
        return text;
    }

    private ByteBuffer bytes() {
        int length = in.getInt();
        ByteBuffer bytes = in.slice(in.position(), length);
        in.position(in.position() + length);
        return bytes;
    }
}
