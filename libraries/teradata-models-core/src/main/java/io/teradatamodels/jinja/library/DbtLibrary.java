package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.python.DictMethods;
import io.teradatamodels.jinja.python.JsonWriter;
import io.teradatamodels.jinja.python.SetMethods;
import io.teradatamodels.jinja.python.Zone;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parts of dbt's context that need no project. */
public final class DbtLibrary {
    private DbtLibrary() {}

    /** {@code now} is what the clock of {@code modules.datetime} shows. */
    public static Optional<Object> find(String name, Instant now) {
        return Optional.ofNullable(name.equals("modules") ? modules(now) : function(name));
    }

    /** A datetime in UTC, as {@code run_started_at} is. */
    public static Object moment(Instant instant) {
        return instant.truncatedTo(ChronoUnit.MICROS).atZone(Zone.UTC.id());
    }

    private static Map<String, JinjaObject> modules(Instant now) {
        Map<String, JinjaObject> modules = new LinkedHashMap<>();
        modules.put("pytz", DateModules.pytz());
        modules.put("datetime", new DateModules(now).datetime());
        modules.put("re", Regex.module());
        modules.put("itertools", Itertools.module());
        return modules;
    }

    private static @Nullable JinjaFunction function(String name) {
        return switch (name) {
            case "fromjson" -> given -> Documents.fromJson(given.text(0, "string"), given.get(1, "default", null));
            case "fromyaml" -> given -> Documents.fromYaml(given.text(0, "value"), given.get(1, "default", null));
            case "tojson" ->
                given -> JsonWriter.write(given.require(0, "value"), given.flag(2, "sort_keys", false), -1);
            case "toyaml" -> given -> Documents.toYaml(given.require(0, "value"), given.flag(2, "sort_keys", false));
            case "set" ->
                given -> Python.isIterable(given.require(0, "value"))
                        ? SetMethods.of(given.require(0, "value"))
                        : given.get(1, "default", null);
            case "set_strict" -> given -> SetMethods.of(given.require(0, "value"));
            case "zip" ->
                given -> given.positional().stream().allMatch(Python::isIterable)
                        ? new Generator(Itertools.zip(given))
                        : given.named().get("default");
            case "zip_strict" -> given -> new Generator(Itertools.zip(given));
            case "local_md5" -> given -> md5(given.text(0, "value"));
            case "diff_of_two_dicts" -> DbtLibrary::difference;
            default -> null;
        };
    }

    public static String md5(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** For two dicts of lists, as of grants: the items of the first that the second lacks, in any letter case. */
    private static Map<@Nullable Object, @Nullable Object> difference(CallArguments given) {
        Map<String, Set<String>> known = new HashMap<>();
        DictMethods.dict(given.of(given.require(1, "dict_b")))
                .forEach((key, items) -> known.put(
                        folded(key),
                        Python.list(items).stream().map(DbtLibrary::folded).collect(Collectors.toSet())));
        Map<@Nullable Object, @Nullable Object> difference = new LinkedHashMap<>();
        DictMethods.dict(given.of(given.require(0, "dict_a"))).forEach((key, items) -> {
            List<@Nullable Object> missing = Python.list(items);
            missing.removeIf(item -> known.getOrDefault(folded(key), Set.of()).contains(folded(item)));
            if (!missing.isEmpty() || !known.containsKey(folded(key))) {
                difference.put(key, missing);
            }
        });
        return difference;
    }

    private static String folded(@Nullable Object value) {
        return str(value).toLowerCase(Locale.ROOT);
    }
}
