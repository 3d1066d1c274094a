package io.teradatamodels.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that a user probably meant. */
public final class Suggestions {
    private Suggestions() {}

    public static Optional<String> closest(String written, Collection<String> known) {
        String wanted = written.toLowerCase(Locale.ROOT);
        DamerauLevenshteinDistance distance =
                new DamerauLevenshteinDistance(Math.max(1, Math.min(3, (wanted.length() + 1) / 3)));
        record Candidate(String name, int distance) {}
        return known.stream()
                .map(name -> new Candidate(name, distance.apply(wanted, name.toLowerCase(Locale.ROOT))))
                .filter(candidate -> candidate.distance() >= 0)
                .min(Comparator.comparingInt(Candidate::distance).thenComparing(Candidate::name))
                .map(Candidate::name);
    }

    /** A "Did you mean" hint, or {@code otherwise} when no known name is close. */
    public static String hint(String written, Collection<String> known, String otherwise) {
        return closest(written, known)
                // Such a name exists, but is of no use where it is written.
                .filter(name -> !name.equals(written))
                .map(name -> "Did you mean '" + name + "'?")
                .orElse(otherwise);
    }
}
