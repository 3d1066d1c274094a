package io.teradatamodels.sql.syntax;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A date that stands in SQL with no quotes, as a template easily writes one. Teradata takes it for a subtraction, and compares dates with the result. */
public record BareDate(int offset, String text) {
    private static final Pattern DATE =
            Pattern.compile("(?<![\\w.$#-])(?:19|20|99)\\d\\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\\d|3[01])(?![\\w.])");

    public static Optional<BareDate> find(String sql) {
        // Every query comes through here, and the pattern is slow to find nothing.
        if (!mayHoldDate(sql)) {
            return Optional.empty();
        }
        for (SqlScanner.Segment segment : SqlScanner.segments(sql)) {
            if (segment.kind() == SqlScanner.Kind.CODE) {
                Matcher date = DATE.matcher(sql).region(segment.start(), segment.end());
                if (date.find()) {
                    return Optional.of(new BareDate(date.start(), date.group()));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean mayHoldDate(String sql) {
        for (int dash = sql.indexOf('-'); dash >= 0; dash = sql.indexOf('-', dash + 1)) {
            if (sql.startsWith("-", dash + "-01".length())) {
                return true;
            }
        }
        return false;
    }

    public String message() {
        return text + " has no quotes, so Teradata would take it for a subtraction.";
    }

    public String hint() {
        return "Write DATE '" + text + "', as in DATE '$run.date'. For a subtraction, put blanks around the signs.";
    }
}
