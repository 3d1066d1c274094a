package io.teradatamodels.atomic.journal;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import io.teradatamodels.sql.types.Name;
import java.io.IOException;
import java.time.LocalDate;
import java.util.function.Function;

/** The JSON in which the journal holds a {@link Heading}, a {@link Changeset} and a {@link LastStep}. */
final class JournalText {
    private static final Gson JSON = new GsonBuilder()
            .disableHtmlEscaping()
            .registerTypeAdapter(Name.class, asText(Name::new))
            .registerTypeAdapter(LocalDate.class, asText(LocalDate::parse))
            .create();

    private JournalText() {}

    static String of(Record value) {
        return JSON.toJson(value);
    }

    static Heading heading(String text) {
        return JSON.fromJson(text, Heading.class);
    }

    static Changeset changes(String text) {
        return JSON.fromJson(text, Changeset.class);
    }

    static LastStep step(String text) {
        return JSON.fromJson(text, LastStep.class);
    }

    private static <T> TypeAdapter<T> asText(Function<String, T> parser) {
        return new TypeAdapter<T>() {
            @Override
            public void write(JsonWriter json, T value) throws IOException {
                json.value(String.valueOf(value));
            }

            @Override
            public T read(JsonReader json) throws IOException {
                return parser.apply(json.nextString());
            }
        };
    }
}
