package io.teradatamodels.migrate.tpt;

import io.teradatamodels.migrate.FreeNames;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The fields of a .LAYOUT. One that takes them from a table lists none. */
final class RecordLayout {
    private static final Pattern FIELD = Pattern.compile(
            "(?is)\\.\\s*\\w+\\s+(\"[^\"]+\"|[^\\s*]+)\\s*(\\*|\\d{1,6})\\s*(.+?)(?:\\s+NULLIF\\s+(.+?))?(?:\\s+KEY)?");

    private static final Pattern EQUALITY = Pattern.compile("(?s)\"?(\\w+)\"?\\s*=\\s*('[^']*'|\\d+)");

    private record Placed(TptJob.Column column, OptionalInt start) {}

    private final List<Placed> fields = new ArrayList<>();
    private final Map<Name, String> nullValues = new HashMap<>();
    private Optional<String> table = Optional.empty();
    private Optional<String> objection = Optional.empty();

    /** Adds a .FIELD or a .FILLER. */
    void add(String command) {
        Matcher field = FIELD.matcher(command);
        if (!field.matches() || Strings.CI.contains(field.group(3), "DROP")) {
            objection = Optional.of("its layout computes or trims a field");
            return;
        }
        Name name = new Name(StringUtils.unwrap(field.group(1), '"'));
        // Fillers often share a name.
        Name own = new Name(FreeNames.first(
                name.text(),
                free -> fields.stream().noneMatch(other -> other.column().name().equals(new Name(free)))));
        String type =
                field.group(3).startsWith("(") ? StringUtils.chop(field.group(3).substring(1)) : field.group(3);
        fields.add(new Placed(
                new TptJob.Column(own, type),
                field.group(2).equals("*") ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(field.group(2)))));
        if (field.group(4) != null) {
            addNullValue(name, field.group(4));
        }
    }

    private void addNullValue(Name field, String condition) {
        Matcher equality = EQUALITY.matcher(condition);
        if (!equality.matches() || !field.equals(new Name(equality.group(1)))) {
            objection = Optional.of("a NULLIF of its layout is more than one value of the field");
        } else if (!equality.group(2).equals("''")) {
            nullValues.put(field, equality.group(2));
        }
    }

    void takeFrom(String name) {
        table = Optional.of(name);
    }

    /** The value that stands for a null in each field that has one. An empty field is a null anyway. */
    Map<Name, String> nullValues() {
        return nullValues;
    }

    /** Why no load can read these records into the table of a statement, if there is a reason. */
    Optional<String> objection(String sql, boolean fixedWidth) {
        if (table.filter(name -> !fields.isEmpty() || fixedWidth || !Strings.CI.contains(sql, name))
                .isPresent()) {
            return Optional.of(
                    "its fields are those of a table, and the load cannot take them from the one that it fills");
        }
        List<ScriptAction.Field> all = fields(fixedWidth);
        if (fixedWidth
                && all.stream()
                        .anyMatch(field -> field.type()
                                .filter(SqlType.Text.class::isInstance)
                                .isEmpty())) {
            return Optional.of("some of its fields are binary");
        }
        return objection.or(() -> Optional.of("its fields overlap").filter(any -> fixedWidth && all.isEmpty()));
    }

    /** With fixed widths, each gap between two fields is a field too, and there are none if two overlap. */
    List<ScriptAction.Field> fields(boolean fixedWidth) {
        List<ScriptAction.Field> all = new ArrayList<>();
        int next = 1;
        for (Placed placed : fields) {
            int gap = fixedWidth ? placed.start().orElse(next) - next : 0;
            if (gap < 0) {
                return List.of();
            }
            if (gap > 0) {
                all.add(LoadSettings.field(
                        new TptJob.Column(new Name("filler_at_" + next), "CHAR(" + gap + ")"), true));
            }
            ScriptAction.Field field = LoadSettings.field(placed.column(), fixedWidth);
            all.add(field);
            next += gap + (int) field.settings().getOrDefault("width", 0);
        }
        return all;
    }
}
