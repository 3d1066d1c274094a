package io.teradatamodels.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonWriter;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.Secrets;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being put together, and the reading and writing of artifacts. */
public final class Json {

    /** An object that is already JSON in UTF-8, with its secrets masked. It can be part only of what is written to a file. */
    public record Encoded(ByteBuffer bytes) {}

    private record Exact(@Nullable Object value) {}

    /** Writes to a file, and passes on what is already encoded as the bytes that it is. */
    private static final class SplicingWriter extends JsonWriter {
        private final StringBuilder pending;
        private final OutputStream file;

        SplicingWriter(StringBuilder pending, OutputStream file) {
            super(new StringBuilderWriter(pending));
            this.pending = pending;
            this.file = file;
        }

        void splice(ByteBuffer value) throws IOException {
            jsonValue("");
            drain();
            file.write(value.array(), value.arrayOffset() + value.position(), value.remaining());
        }

        void drain() throws IOException {
            file.write(pending.toString().getBytes(UTF_8));
            pending.setLength(0);
        }
    }

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Takes what JSON has, other such objects, and collections, maps and optionals of them. Anything else is written as its text. */
    public Json put(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    /**
     * Puts a value without masking secrets in it: an id, a name or one of our own words, which a later run reads back.
     * If a password happened to be spelt the same, a mask would break that reader and also give the password away.
     */
    public Json putExact(String key, @Nullable Object value) {
        return put(key, new Exact(value));
    }

    /** The head of one of dbt's artifacts, such as {@code manifest/v12}. */
    public static Json metadata(String schema, String runId, Instant startedAt) {
        return new Json()
                .putExact("dbt_schema_version", "https://schemas.getdbt.com/dbt/" + schema + ".json")
                .putExact("invocation_id", runId)
                .put("invocation_started_at", startedAt)
                .put("generated_at", Instant.now());
    }

    /** As text that is safe inside a page's script too. */
    public String text(Secrets secrets) {
        return text(secrets, true, new StringBuilder());
    }

    /** As text on one line. */
    public String line(Secrets secrets) {
        return text(secrets, false, new StringBuilder());
    }

    /** {@code buffer} is only room to work in, so that a caller with many objects need not make it anew for each. */
    public Encoded encoded(Secrets secrets, StringBuilder buffer) {
        buffer.setLength(0);
        return new Encoded(ByteBuffer.wrap(text(secrets, false, buffer).getBytes(UTF_8)));
    }

    private String text(Secrets secrets, boolean inPage, StringBuilder text) {
        try (JsonWriter out = new JsonWriter(new StringBuilderWriter(text))) {
            out.setHtmlSafe(inPage);
            write(this, out, secrets);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    public void write(Path file, Secrets secrets) {
        OutputFiles.replace(file, partial -> {
            try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(partial), 1 << 16)) {
                SplicingWriter out = new SplicingWriter(new StringBuilder(), bytes);
                write(this, out, secrets);
                out.drain();
                bytes.write('\n');
            }
        });
    }

    /** Reads an artifact, if it is there. */
    static <T> Optional<T> read(Path file, Function<JsonObject, T> reader) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (BufferedReader text = Files.newBufferedReader(file)) {
            return Optional.of(reader.apply(JsonParser.parseReader(text).getAsJsonObject()));
        } catch (NoSuchFileException deletedMeanwhile) {
            return Optional.empty();
        } catch (DiagnosticException explained) {
            throw explained;
        } catch (IOException | RuntimeException malformed) {
            throw new DiagnosticException(
                    Position.startOf(file.toString()),
                    "This is not a " + file.getFileName() + " that can be read.",
                    "Take the file from a run that finished, or delete it and run again.");
        }
    }

    /** The text of a member, or nothing. */
    static String text(JsonObject object, String key) {
        return object.has(key) && object.get(key).isJsonPrimitive()
                ? object.get(key).getAsString()
                : "";
    }

    /** The members of an object that may be missing. */
    static JsonObject object(JsonObject object, String key) {
        return object.has(key) && object.get(key).isJsonObject() ? object.getAsJsonObject(key) : new JsonObject();
    }

    /**
     * Secrets are masked before escaping can change their spelling. The keys of a map are masked too, since users write
     * them; those of a {@code Json} are ours.
     */
    private static void write(@Nullable Object value, JsonWriter out, Secrets secrets) throws IOException {
        if (value instanceof String text) {
            out.value(secrets.hide(text));
        } else if (value instanceof Encoded encoded) {
            ((SplicingWriter) out).splice(encoded.bytes());
        } else if (value instanceof Json json) {
            out.beginObject();
            for (Map.Entry<String, @Nullable Object> member : json.members.entrySet()) {
                write(member.getValue(), out.name(member.getKey()), secrets);
            }
            out.endObject();
        } else if (value instanceof Exact exact) {
            write(exact.value(), out, Secrets.NONE);
        } else if (value instanceof Instant moment) {
            out.value(moment.toString());
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null), out, secrets);
        } else if (value instanceof Map<?, ?> map) {
            out.beginObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                write(member.getValue(), out.name(secrets.hide(String.valueOf(member.getKey()))), secrets);
            }
            out.endObject();
        } else if (value instanceof Collection<?> elements) {
            out.beginArray();
            for (Object element : elements) {
                write(element, out, secrets);
            }
            out.endArray();
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            if (secrets.values().contains(number.toString())
                    && secrets.telling().areIn(number.toString())) {
                out.value(Secrets.MASK);
            } else {
                out.value(number);
            }
        } else if (value instanceof Boolean flag) {
            out.value(flag);
        } else {
            out.value(value == null ? null : secrets.hide(value.toString()));
        }
    }
}
