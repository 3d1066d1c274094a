package io.teradatamodels.jinja;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a regular expression that backtracks too much, since one can run for years. It is tried first on a text that
 * counts how often its characters are read.
 */
public final class RegexLimits {
    private static final int MOST_READS = 100_000_000;

    private RegexLimits() {}

    /** Refuses a pattern that takes too long to match with the whole text. */
    public static void checkMatch(String text, Pattern pattern) {
        boolean unused = pattern.matcher(new Counted(text)).matches();
    }

    /** Refuses a pattern that takes too long to find everywhere in the text. */
    public static void checkFind(String text, Pattern pattern) {
        Matcher matcher = pattern.matcher(new Counted(text));
        while (matcher.find()) {
            // Only the effort matters.
        }
    }

    /** A matcher that stops when it has read too much. */
    public static Matcher matcher(Pattern pattern, String text) {
        return pattern.matcher(new Counted(text));
    }

    private static final class Counted implements CharSequence {
        private final String text;
        private int reads;

        Counted(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads > MOST_READS) {
                throw new DiagnosticException(
                        "This regular expression reads more than " + MOST_READS + " characters.",
                        "Look for a repeated group that itself repeats, such as (.*a)+.");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
