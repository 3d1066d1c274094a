package io.teradatamodels.files;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.types.Name;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a column's values show of two rival spellings: the decimal marks, or the orders of day and month. A majority of the values never decides. */
final class SpellingEvidence {
    private record Sighting(Position position, String text) {
        @Override
        public String toString() {
            return "'" + StringUtils.abbreviate(text, 60) + "' at line " + position.line() + " of " + position.file();
        }
    }

    /** The values that only one spelling reads, and those in doubt in which it would see a mark between thousands. */
    private static final class Side {
        final Spelling spelling;

        @Nullable
        Sighting first;

        long count;
        boolean showsThousands;

        @Nullable
        Sighting firstInThousands;

        long countInThousands;

        Side(Spelling spelling) {
            this.spelling = spelling;
        }
    }

    private final Name column;
    private final Side usual;
    private final Side rival;
    private @Nullable Sighting doubtful;
    private @Nullable Sighting gravelyDoubtful;

    private SpellingEvidence(Name column, Spelling usual, Spelling rival) {
        this.column = column;
        this.usual = new Side(usual);
        this.rival = new Side(rival);
    }

    static SpellingEvidence ofNumbers(Name column) {
        return new SpellingEvidence(column, Spelling.POINT_NUMBER, Spelling.COMMA_NUMBER);
    }

    static SpellingEvidence ofDates(Name column) {
        return new SpellingEvidence(column, Spelling.DAY_FIRST, Spelling.MONTH_FIRST);
    }

    /** Takes note of a value, as each of the two spellings reads it. */
    void see(DelimitedFile file, int line, String text, @Nullable Object asUsual, @Nullable Object asRival) {
        if (asUsual == null && asRival == null) {
            return;
        }
        if (asUsual == null || asRival == null) {
            Side side = asRival == null ? usual : rival;
            side.first = firstOf(side.first, file, line, text);
            side.count++;
            side.showsThousands |= text.indexOf(side == usual ? ',' : '.') >= 0;
        } else if (!asUsual.equals(asRival)) {
            doubtful = firstOf(doubtful, file, line, text);
            boolean point = isAboutNumbers() && text.indexOf('.') >= 0;
            // In a file whose fields commas separate, a point is a decimal point unless another value says otherwise.
            if (!point || !file.delimiter().equals(",")) {
                gravelyDoubtful = firstOf(gravelyDoubtful, file, line, text);
            }
            if (isAboutNumbers()) {
                Side grouping = point ? rival : usual;
                grouping.firstInThousands = firstOf(grouping.firstInThousands, file, line, text);
                grouping.countInThousands++;
            }
        }
    }

    /** The spelling that the values are read by; none if they read the same either way. It fails if they leave that open. */
    Optional<Spelling> settle(Optional<Habit> habit) {
        if (usual.first != null && rival.first != null) {
            throw disagreement(rival.first, describe(rival), usual.first + " " + describe(usual));
        }
        Side shown = usual.first == null ? rival : usual;
        Optional<Habit> earlier = habit.filter(
                        known -> known.spelling() == usual.spelling || known.spelling() == rival.spelling)
                .filter(known -> known.binding() || shown.first == null || shown.spelling == known.spelling());
        if (earlier.isPresent()) {
            if (shown.first != null && shown.spelling != earlier.get().spelling()) {
                throw disagreement(
                        shown.first,
                        describe(shown),
                        earlier.get().file() + ", which was loaded earlier, "
                                + describe(shown == usual ? rival : usual));
            }
            if (shown.first == null
                    && gravelyDoubtful != null
                    && isAboutNumbers()
                    && !earlier.get().sameDelimiter()) {
                throw undecided(gravelyDoubtful);
            }
            return shown.first == null && doubtful == null
                    ? Optional.empty()
                    : Optional.of(earlier.get().spelling());
        }
        if (shown.first != null) {
            // One stray value must not turn the decimal mark of all the others into a mark between thousands.
            if (shown.firstInThousands != null && (!shown.showsThousands || shown.count < shown.countInThousands)) {
                throw disagreement(
                        shown.first,
                        describe(shown),
                        shown.firstInThousands + " seems to have " + (shown == usual ? "a comma" : "a point"));
            }
            return Optional.of(shown.spelling);
        }
        if (gravelyDoubtful != null) {
            throw undecided(gravelyDoubtful);
        }
        return doubtful == null ? Optional.empty() : Optional.of(usual.spelling);
    }

    private DiagnosticException undecided(Sighting sighting) {
        String doubt = isAboutNumbers()
                ? "in '" + sighting.text() + "' the mark could be a decimal mark or separate thousands."
                : "the date '" + sighting.text() + "' could have its day or its month first.";
        return new DiagnosticException(sighting.position(), "Column " + column + ": " + doubt, hint());
    }

    private DiagnosticException disagreement(Sighting sighting, String shows, String other) {
        return new DiagnosticException(
                sighting.position(),
                "Column " + column + " is ambiguous: " + sighting + " " + shows + ", and " + other + ".",
                "Mend the values. " + hint());
    }

    private String describe(Side side) {
        if (isAboutNumbers()) {
            if (side.first != null && side.first.text().indexOf(side == usual ? '.' : ',') < 0 && side.showsThousands) {
                return side == usual ? "has commas between thousands" : "has dots between thousands";
            }
            return side == usual ? "has a decimal point" : "has a decimal comma";
        }
        return side == usual ? "has the day first" : "has the month first";
    }

    private String hint() {
        return isAboutNumbers()
                ? "To say which mark is meant, set decimal_mark to '.' or ','."
                : "To say which order is meant, give the column a format_in, such as DD/MM/YYYY.";
    }

    private boolean isAboutNumbers() {
        return usual.spelling == Spelling.POINT_NUMBER;
    }

    private static Sighting firstOf(@Nullable Sighting earlier, DelimitedFile file, int line, String text) {
        return earlier == null ? new Sighting(file.at(line), text) : earlier;
    }
}
