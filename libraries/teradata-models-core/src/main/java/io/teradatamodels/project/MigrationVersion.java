package io.teradatamodels.project;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.Strings;

/** A migration's version, as Flyway reads it: numbers with dots or underscores between. Leading zeros, and zeros at the end, do not count. */
public record MigrationVersion(List<BigInteger> parts) implements Comparable<MigrationVersion> {
    /** Reads {@code 1.2}, {@code 1_2} or {@code V1.2}. */
    public static Optional<MigrationVersion> parse(String written) {
        List<String> numbers = List.of(Strings.CI.removeStart(written, "V").split("[._]", -1));
        if (!numbers.stream().allMatch(number -> number.matches("[0-9]+"))) {
            return Optional.empty();
        }
        List<BigInteger> parts = numbers.stream().map(BigInteger::new).collect(toCollection(ArrayList::new));
        while (parts.size() > 1 && parts.get(parts.size() - 1).signum() == 0) {
            parts.remove(parts.size() - 1);
        }
        return Optional.of(new MigrationVersion(List.copyOf(parts)));
    }

    @Override
    public int compareTo(MigrationVersion other) {
        return Arrays.compare(parts.toArray(BigInteger[]::new), other.parts.toArray(BigInteger[]::new));
    }

    @Override
    public String toString() {
        return parts.stream().map(BigInteger::toString).collect(joining(".", "V", ""));
    }
}
