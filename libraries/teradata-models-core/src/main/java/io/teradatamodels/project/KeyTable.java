package io.teradatamodels.project;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.Bundled;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The keys that each part of a project's YAML takes. They are written down once, in {@code keys.txt}. */
public enum KeyTable {
    CONFIG,
    OUTPUT,
    PROFILE,
    PROJECT,
    /** A file of properties. */
    FILE,
    NODE,
    VERSION,
    COLUMN,
    CONSTRAINT,
    SOURCE,
    EXPOSURE,
    UNIT_TEST;

    private static final Map<KeyTable, Map<String, Key>> SECTIONS = read();

    /** In the order in which the manual lists them. */
    public Collection<Key> keys() {
        return section().values();
    }

    public List<Key> keys(String place) {
        return keys().stream().filter(key -> key.mayStandIn(place)).toList();
    }

    public List<String> names() {
        return List.copyOf(section().keySet());
    }

    public List<String> names(String place) {
        return keys(place).stream().map(Key::name).toList();
    }

    public Optional<Key> find(String name) {
        return Optional.ofNullable(section().get(name));
    }

    private Map<String, Key> section() {
        return requireNonNull(SECTIONS.get(this));
    }

    private static Map<KeyTable, Map<String, Key>> read() {
        Map<KeyTable, Map<String, Key>> sections = new LinkedHashMap<>();
        Map<String, Key> section = new LinkedHashMap<>();
        for (String line : Bundled.text(KeyTable.class, "keys.txt").lines().toList()) {
            if (line.startsWith("[")) {
                section = new LinkedHashMap<>();
                sections.put(
                        valueOf(StringUtils.strip(line, "[]").replace(' ', '_').toUpperCase(Locale.ROOT)), section);
            } else if (!line.isBlank() && !line.startsWith("#")) {
                Key key = Key.parse(line);
                section.put(key.name(), key);
            }
        }
        return Map.copyOf(sections);
    }
}
