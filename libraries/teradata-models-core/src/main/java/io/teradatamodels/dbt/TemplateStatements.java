package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.library.QueryTable;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Token;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends a template's own statements, and keeps their results under the names that it gives them. The first pass sends nothing. */
final class TemplateStatements {
    private static final Set<String> GIVING_ROWS = Set.of("SELECT", "SEL", "WITH", "(", "HELP", "SHOW", "EXPLAIN");
    private static final Set<String> CHANGING_ROWS = Set.of("INSERT", "INS", "UPDATE", "UPD", "DELETE", "DEL", "MERGE");

    private final DbtHost host;
    private final RelationSlots slots;
    private final Map<String, Map<String, @Nullable Object>> results = new HashMap<>();

    TemplateStatements(DbtHost host, RelationSlots slots) {
        this.host = host;
        this.slots = slots;
    }

    /** {@code statement}, whose caller writes the SQL. */
    String statement(CallArguments arguments) {
        if (!(arguments.named().get("caller") instanceof JinjaFunction caller)) {
            throw new DiagnosticException(
                    "A statement takes its SQL from a call block.",
                    "Write {% call statement('name') %} ... {% endcall %}.");
        }
        if (host.executes()) {
            Map<String, @Nullable Object> result =
                    send(Python.str(caller.call(new CallArguments(List.of(), Map.of(), arguments.position()))));
            results.put(Python.str(arguments.get(0, "name", null)), result);
        }
        return "";
    }

    @Nullable
    Object runQuery(CallArguments arguments) {
        return host.executes()
                ? send(arguments.text(0, "sql")).get("table")
                : Undefined.named("the result of run_query, while execute is false");
    }

    /** {@code adapter.execute}, which gives the response and the table. */
    List<@Nullable Object> execute(CallArguments arguments) {
        Map<String, @Nullable Object> result =
                host.executes() ? send(arguments.text(0, "sql")) : result(0, new DbtHost.Rows(List.of(), List.of()));
        return Arrays.asList(result.get("response"), result.get("table"));
    }

    @Nullable
    Object load(CallArguments arguments) {
        return results.get(arguments.text(0, "name"));
    }

    String store(CallArguments arguments) {
        Map<String, @Nullable Object> result = result(0, new DbtHost.Rows(List.of(), List.of()));
        result.put("response", arguments.get(1, "response", result.get("response")));
        if (arguments.get(2, "agate_table", null) instanceof QueryTable table) {
            result.put("table", table);
            result.put("data", table.items().orElse(List.of()));
        }
        results.put(arguments.text(0, "name"), result);
        return "";
    }

    private Map<String, @Nullable Object> send(String sql) {
        if (givesRows(sql)) {
            DbtHost.Rows rows = host.database().rows(slots.restore(sql));
            return result(rows.rows().size(), rows);
        }
        return result(host.database().execute(sql), new DbtHost.Rows(List.of(), List.of()));
    }

    private Map<String, @Nullable Object> result(long count, DbtHost.Rows rows) {
        Map<String, @Nullable Object> result = new LinkedHashMap<>();
        result.put("response", Map.of("_message", "OK", "code", "OK", "rows_affected", count));
        result.put("table", QueryTable.of(rows.labels(), rows.rows(), host::log));
        result.put("data", rows.rows());
        return result;
    }

    /** A LOCKING modifier may stand before a query or before a change, so the first word after it decides. */
    private static boolean givesRows(String sql) {
        try {
            List<Token> tokens = Lexer.tokenize(sql);
            boolean locks = tokens.get(0).is("LOCKING") || tokens.get(0).is("LOCK");
            return tokens.stream()
                    .filter(token -> !locks
                            || GIVING_ROWS.stream().anyMatch(token::is)
                            || CHANGING_ROWS.stream().anyMatch(token::is))
                    .findFirst()
                    .filter(first -> GIVING_ROWS.stream().anyMatch(first::is))
                    .isPresent();
        } catch (SqlSyntaxException forTheTargetToJudge) {
            return false;
        }
    }
}
