package io.teradatamodels.bteq;

import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * The settings that shape a report. Columns count from 1.
 *
 * @param texts the text of each of {@link Text} that the script has set
 * @param switches the columns for which each of {@link Switch} is on
 * @param width absent until the script sets it
 * @param rowLimit the most rows that a query writes
 */
public record ReportLayout(
        Map<Text, String> texts, Map<Switch, IntPredicate> switches, OptionalInt width, long rowLimit) {
    public static final ReportLayout DEFAULT = new ReportLayout(
            Map.of(Text.SEPARATOR, "  ", Text.NULL, "?"),
            Map.of(Switch.TITLEDASHES, column -> true),
            OptionalInt.empty(),
            Long.MAX_VALUE);

    public enum Text {
        SEPARATOR,
        NULL,
        HEADING,
        RTITLE,
        FOOTING
    }

    public enum Switch {
        FORMAT,
        TITLEDASHES,
        SIDETITLES,
        FOLDLINE,
        OMIT,
        SUPPRESS,
        SKIPLINE,
        SKIPDOUBLE,
        UNDERLINE
    }

    /** Whether anything but the width has been set, which most scripts set only for their log. */
    public boolean isShaped() {
        return !texts.equals(DEFAULT.texts) || !switches.equals(DEFAULT.switches) || rowLimit != DEFAULT.rowLimit;
    }

    public String text(Text setting) {
        return texts.getOrDefault(setting, "");
    }

    public boolean isOn(Switch setting, int column) {
        return switches.getOrDefault(setting, any -> false).test(column);
    }

    /** For a switch that concerns the whole report. */
    public boolean isOn(Switch setting) {
        return isOn(setting, 0);
    }

    ReportLayout with(Text setting, String text) {
        Map<Text, String> changed = new EnumMap<>(texts);
        changed.put(setting, text);
        return new ReportLayout(changed, switches, width, rowLimit);
    }

    /** With no columns, it concerns all. */
    ReportLayout with(Switch setting, boolean on, Set<Integer> columns) {
        Map<Switch, IntPredicate> changed = new EnumMap<>(switches);
        changed.put(setting, column -> (columns.isEmpty() || columns.contains(column)) ? on : isOn(setting, column));
        return new ReportLayout(texts, changed, width, rowLimit);
    }

    ReportLayout withWidth(int characters) {
        return new ReportLayout(texts, switches, OptionalInt.of(characters), rowLimit);
    }

    ReportLayout withRowLimit(long rows) {
        return new ReportLayout(texts, switches, width, rows);
    }
}
