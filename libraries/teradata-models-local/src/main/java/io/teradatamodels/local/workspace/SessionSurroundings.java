package io.teradatamodels.local.workspace;

import io.teradatamodels.local.dictionary.Listing;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.SystemCalendar;
import io.teradatamodels.local.dictionary.SystemViews;
import io.teradatamodels.local.duckdb.DuckDbErrors;
import io.teradatamodels.local.duckdb.Operations;
import io.teradatamodels.local.translate.Surroundings;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Definition.CreateTable.Lifetime;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.sql.value.TimeSettings;
import io.teradatamodels.sql.value.Values;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a session gives the translator: its settings, its own values, and the DuckDB source of each table. */
record SessionSurroundings(Workspace workspace) implements Surroundings {
    @Override
    public TransactionMode mode() {
        return workspace.mode();
    }

    @Override
    public TimeSettings timeSettings() {
        return workspace.timeSettings();
    }

    @Override
    public String dateFormat() {
        return workspace.settings().dateFormat();
    }

    @Override
    public Operations operations() {
        return workspace.database().operations();
    }

    @Override
    public String sessionValue(String function, SqlType type) {
        return switch (function) {
            case "NOW" ->
                Values.encode(
                        type,
                        workspace
                                .now()
                                .atZoneSameInstant(workspace.settings().zone())
                                .toOffsetDateTime());
            case "USER" -> workspace.user().text();
            case "SESSION" -> Integer.toString(workspace.logon().number());
            default -> workspace.queryBands().text();
        };
    }

    @Override
    public String table(Plan.Scan scan, Optional<Scalar> condition, Predicate<Variable> isRead) {
        RelationName name = scan.table();
        if (SystemViews.owns(name.database())) {
            Listing listing = SystemViews.list(scan, condition, workspace.dictionary(), this::rowCount);
            return "(" + listing.query(column -> isRead.test(scan.outputs().get(column))) + ")";
        }
        if (SystemCalendar.owns(name.database())) {
            return "(" + SystemCalendar.DAYS + ")";
        }
        StoredTable table = workspace.find(name).orElseThrow().table();
        if (table.lifetime() == Lifetime.FOREIGN) {
            return "(" + workspace.foreign(workspace.find(name).orElseThrow()).query(table) + ")";
        }
        return table.storage();
    }

    @Override
    public Optional<List<List<@Nullable String>>> listing(Plan.Scan scan, Optional<Scalar> condition) {
        return SystemViews.owns(scan.table().database())
                ? Optional.of(SystemViews.list(scan, condition, workspace.dictionary(), this::rowCount)
                        .rows())
                : Optional.empty();
    }

    /** No lock is held, so another session may have made the table since this transaction began, or have just dropped it. */
    private long rowCount(StoredTable table) {
        try {
            return workspace.transaction().number("SELECT count(*) FROM " + table.storage());
        } catch (SQLException failure) {
            if (String.valueOf(failure.getMessage()).contains("Catalog Error")) {
                return 0;
            }
            throw DuckDbErrors.failure(failure);
        }
    }
}
