package io.teradatamodels.project;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The values that must never be printed. */
public record Secrets(Set<String> values) {
    public static final Secrets NONE = new Secrets(Set.of());

    /** Marks an environment variable that only a profile may read. */
    public static final String PREFIX = "DBT_ENV_SECRET_";

    /** The environment variable that holds the token for posting events. OpenLineage's own clients read the same. */
    public static final String LINEAGE_TOKEN = "OPENLINEAGE_API_KEY";

    /** What stands in a secret's place. */
    public static final String MASK = "*****";

    private static final int LONGEST_SHORT_SECRET = 5;

    public static Secrets of(Map<String, String> environment) {
        return NONE.and(environment.entrySet().stream()
                .filter(variable -> variable.getKey().startsWith(PREFIX)
                        || variable.getKey().equals(LINEAGE_TOKEN))
                .map(Map.Entry::getValue)
                .toList());
    }

    public Secrets and(Collection<String> more) {
        return new Secrets(Stream.concat(values.stream(), more.stream().flatMap(Secrets::spellings))
                .filter(value -> !value.isEmpty())
                .collect(toUnmodifiableSet()));
    }

    /** A secret may be printed a line at a time, or as an SQL literal. */
    private static Stream<String> spellings(String secret) {
        Stream<String> longLines = secret.lines().map(String::strip).filter(Secrets::isLong);
        return Stream.concat(Stream.of(secret.strip()), longLines)
                .flatMap(value -> Stream.of(value, value.replace("'", "''")));
    }

    /** The secrets that cannot occur in a text by chance. A short word or a short number can. */
    public Secrets telling() {
        return new Secrets(values.stream()
                .filter(value -> isLong(value) || (value.length() > 3 && !value.matches("[\\p{L}_]+|\\d+")))
                .collect(toUnmodifiableSet()));
    }

    public boolean areIn(String text) {
        return !find(text).isEmpty();
    }

    public String hide(String text) {
        if (values.isEmpty()) {
            return text;
        }
        BitSet secret = find(text);
        if (secret.isEmpty()) {
            return text;
        }
        StringBuilder hidden = new StringBuilder();
        int copied = 0;
        for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(copied)) {
            hidden.append(text, copied, start).append(MASK);
            copied = secret.nextClearBit(start);
        }
        return hidden.append(text, copied, text.length()).toString();
    }

    /** All are found before any is hidden, since one password may be part of another. */
    private BitSet find(String text) {
        BitSet secret = new BitSet(0);
        for (String value : values) {
            for (int start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
                int end = start + value.length();
                // Hiding a short password inside a word would both garble the text and give the password away.
                if (isLong(value) || !(isWordCharacter(text, start - 1) || isWordCharacter(text, end))) {
                    secret.set(start, end);
                }
            }
        }
        return secret;
    }

    private static boolean isLong(String value) {
        return value.length() > LONGEST_SHORT_SECRET;
    }

    private static boolean isWordCharacter(String text, int index) {
        return index >= 0
                && index < text.length()
                && (Character.isLetterOrDigit(text.charAt(index)) || text.charAt(index) == '_');
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
