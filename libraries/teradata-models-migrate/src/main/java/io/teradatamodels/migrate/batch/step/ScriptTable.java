package io.teradatamodels.migrate.batch.step;

import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table or a view. Its {@code key} is the same for all its spellings, and tells one script's volatile table from another's. */
public record ScriptTable(String database, String name, boolean isVolatile, String key) {
    private static final Pattern VIEW_WORD = Pattern.compile("(?i)^(v|vw|views?)_|_(v|vw|views?)$");

    public static ScriptTable of(String database, String name, ScriptVariables vars) {
        return new ScriptTable(
                database, name, false, vars.resolve(database + "." + name).toLowerCase(Locale.ROOT));
    }

    boolean isSystem() {
        return database.matches("(?i)dbc|sys_calendar|sysspatial|td_sysfnlib|pdcr\\w*");
    }

    /** Whether it is named as sites name a view of a table: {@code sales_v.orders} or {@code v_orders} for {@code orders}. */
    public boolean looksLikeViewOf(ScriptTable table) {
        String stem = VIEW_WORD.matcher(name).replaceAll("");
        boolean saysView = !stem.equals(name) || VIEW_WORD.matcher(database).find();
        return saysView && !table.isVolatile() && stem.equalsIgnoreCase(table.name());
    }

    /** Whether its name says that it records runs, rather than holds data. */
    public boolean isNamedForControl() {
        return name.matches("(?i)(.*_)?(control|ctl|cntl|ctrl|audit|log|logs|run|runs|batch|job|jobs|watermark)(_.*)?");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScriptTable table && key.equals(table.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    @Override
    public String toString() {
        return VariableMarks.shown(database.isEmpty() ? name : database + "." + name);
    }
}
