package io.teradatamodels.project;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.types.Privileges;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Checks configs against {@link KeyTable#CONFIG}: which nodes take each key, and what its value must be. */
public final class ConfigKeys {
    private ConfigKeys() {}

    /** The keys that take effect. */
    public static SortedSet<String> effective() {
        return KeyTable.CONFIG.keys().stream()
                .filter(key -> key.noEffect().isEmpty())
                .map(Key::name)
                .collect(toCollection(TreeSet::new));
    }

    public static String canonical(String key) {
        String name = StringUtils.removeStart(key, '+').strip().replace("-hook", "_hook");
        return name.equals("predicates") ? "incremental_predicates" : name;
    }

    static List<String> of(Kind kind) {
        return KeyTable.CONFIG.names(kind.word());
    }

    public static boolean exists(Kind kind, String key) {
        return KeyTable.CONFIG
                .find(key)
                .filter(found -> found.mayStandIn(kind.word()))
                .isPresent();
    }

    /** Whether a key and its value can be used. If not, it reports why. */
    static boolean accept(Kind kind, String name, Value value, Problems problems) {
        Optional<Key> key = KeyTable.CONFIG.find(name);
        boolean known = exists(kind, name);
        // In dbt, a macro may read any key, and UnreadKeys warns of one that none does. A project that serves other
        // warehouses too has their file_format, and may leave a setting empty for ours.
        if (Language.isJinja(value.position())
                && (!known || name.equals("file_format") || "".equals(value.content()))) {
            return true;
        }
        if (key.isEmpty() || !known) {
            problems.error(
                    value.keyPosition(),
                    key.isEmpty()
                            ? "Unknown config key '" + name + "'."
                            : "A " + kind.word() + " takes no config '" + name + "'.",
                    Suggestions.hint(name, of(kind), "Put keys of your own under 'meta'."));
            return false;
        }
        String noEffect = key.get().noEffect();
        if (!noEffect.isEmpty()) {
            problems.warning(
                    Topic.NO_EFFECT, value.keyPosition(), "'" + name + "' has no effect: " + noEffect + ".", "");
        }
        return value.content() == null
                || problems.attempt(() -> {
                            check(key.get()).accept(value);
                            return value;
                        })
                        .isPresent();
    }

    private static Consumer<Value> check(Key key) {
        return switch (key.type()) {
            case ANY -> value -> {};
            case TEXT -> Value::text;
            case FLAG -> Value::flag;
            case COUNT -> Value::count;
            case TEXTS -> Value::texts;
            case LIST -> Value::list;
            case MAP -> Value::map;
            case NAMES -> value -> value.map().values().forEach(Value::text);
            case ONE_OF -> value -> value.choice(key.words());
            case FLAGS ->
                mapWithKeys(key.words()).andThen(value -> value.map().values().forEach(Value::flag));
            case KEYS -> mapWithKeys(key.words());
            case GROUPS -> value -> value.list().forEach(Value::texts);
            case HOOKS -> Hook::of;
            case CONDITION -> Threshold::of;
            case GRANTS -> ConfigKeys::checkGrants;
            case EXPORTS -> value -> value.list().forEach(ExportFile::of);
            case FRESHNESS -> Freshness::of;
            case LIMIT -> ConfigKeys::checkErrorLimit;
            case MARK -> value -> value.choice(List.of(".", ","));
            case ADVICE -> value -> value.list().forEach(name -> name.choice(Topic.adviceNames()));
            case DBT -> ConfigKeys::checkOfDbtFunction;
        };
    }

    private static Consumer<Value> mapWithKeys(List<String> allowed) {
        return value -> value.map()
                .forEach((key, entry) -> Value.of(entry.keyPosition(), key).choice(allowed));
    }

    private static void checkGrants(Value grants) {
        grants.map().forEach((privilege, grantees) -> {
            Value.of(grantees.keyPosition(), StringUtils.stripStart(privilege, "+"))
                    .choice(List.copyOf(Privileges.names()));
            grantees.texts();
        });
    }

    private static void checkErrorLimit(Value limit) {
        if (!limit.text().matches("(?i)unlimited|\\d{1,18}")) {
            throw new DiagnosticException(
                    limit.position(),
                    "'" + limit.text() + "' is not an error limit.",
                    "Write a whole number, or unlimited.");
        }
    }

    private static void checkOfDbtFunction(Value value) {
        if (!Language.isJinja(value.position())) {
            throw new DiagnosticException(
                    value.keyPosition(),
                    "This config is for the functions of a dbt project.",
                    "A routine says this in its own text.");
        }
    }
}
