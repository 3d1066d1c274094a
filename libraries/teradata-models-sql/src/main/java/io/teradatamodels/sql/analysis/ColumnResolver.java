package io.teradatamodels.sql.analysis;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Finds the column that a name means. A column wins over an alias of the same name, and both over an outer query. A procedure's variable comes last. */
final class ColumnResolver {
    private static final Map<String, String> FOREIGN = Map.of(
            "true", "Teradata has no TRUE. Write 1 for a value, or 1 = 1 for a condition.",
            "false", "Teradata has no FALSE. Write 0 for a value, or 1 = 0 for a condition.",
            "sysdate", "Write CURRENT_TIMESTAMP.",
            "rownum", "Write ROW_NUMBER() OVER (ORDER BY ...).");
    private static final int MAXIMUM_CHAIN = 100;

    private final Context context;
    private final Scope scope;

    ColumnResolver(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
    }

    Scalar resolve(Expression.ColumnReference reference) {
        List<Identifier> parts = reference.parts();
        if (parts.size() == 2 && parts.get(0).name().key().equals("$path")) {
            Identifier variable = new Identifier(
                    reference.span(),
                    new Name(Catalog.PATH_VARIABLE + parts.get(1).text()),
                    true);
            return bare(variable).orElseGet(() -> notFound(variable));
        }
        for (Scope level : scope.visible()) {
            for (int qualifier = Math.min(2, parts.size() - 1); qualifier > 0; qualifier--) {
                List<Identifier> prefix = parts.subList(0, qualifier);
                for (Scope.Range range : level.ranges) {
                    if (range.answersTo(prefix)) {
                        return path(
                                reference,
                                column(range, parts.get(qualifier)),
                                parts.subList(qualifier + 1, parts.size()));
                    }
                }
            }
        }
        if (parts.size() == 1) {
            return bare(parts.get(0))
                    .or(() -> context.valueOf(parts.get(0).name()))
                    .orElseGet(() -> notFound(parts.get(0)));
        }
        Optional<Scalar> variable =
                context.valueOf(new Name(parts.stream().map(Identifier::text).collect(joining("."))));
        if (variable.isPresent()) {
            return variable.get();
        }
        Optional<Scalar> document =
                known(parts.get(0)).or(() -> context.valueOf(parts.get(0).name()));
        if (document.isPresent()
                && !(document.get().type() instanceof SqlType.Text)
                && !document.get().type().isNumeric()) {
            return path(reference, document.get(), parts.subList(1, parts.size()));
        }
        String prefix = parts.get(0).name().key() + ".";
        boolean ofLoop = context.settings.variables().keySet().stream()
                .anyMatch(name -> name.key().startsWith(prefix));
        return ofLoop
                ? undeclared(reference, parts.get(0).text() + "." + parts.get(1).text())
                : implied(reference);
    }

    Scalar undeclared(Node where, String variable) {
        List<String> declared = context.settings.variables().keySet().stream()
                .map(Name::text)
                .sorted()
                .toList();
        return context.error(
                where,
                ErrorCode.UNRESOLVED_COLUMN,
                "There is no variable or parameter " + variable + ".",
                Suggestions.hint(variable, declared, "Declare it."));
    }

    /** A column of some table in sight that is known to have it. */
    Optional<Scalar> known(Identifier name) {
        return scope.visible().stream()
                .flatMap(level -> match(level, name).stream())
                .findFirst();
    }

    /** Whether the first part of a name is a column, an alias or a table in sight. Asking reports no problem. */
    boolean isDeclared(Expression.ColumnReference reference) {
        List<Identifier> first = reference.parts().subList(0, 1);
        Name name = first.get(0).name();
        for (Scope level : scope.visible()) {
            Scope.Alias alias = level.aliases.get(name);
            boolean isTable =
                    reference.parts().size() > 1 && level.ranges.stream().anyMatch(range -> range.answersTo(first));
            boolean isColumn =
                    level.ranges.stream().anyMatch(range -> range.column(name).isPresent());
            if (isTable || isColumn || (alias != null && !alias.resolving)) {
                return true;
            }
        }
        return context.valueOf(name).isPresent();
    }

    boolean mayHaveUnknownColumns() {
        return scope.visible().stream().flatMap(level -> level.ranges.stream()).anyMatch(range -> !range.complete());
    }

    private Optional<Scalar> bare(Identifier name) {
        for (Scope level : scope.visible()) {
            Optional<Scalar> column = match(level, name);
            if (column.isPresent()) {
                return column;
            }
            boolean open = level.ranges.stream().anyMatch(range -> !range.complete());
            Scope.Alias alias = level.aliases.get(name.name());
            if (open) {
                return Optional.of(Context.unknown(List.of()));
            }
            if (alias != null && !alias.resolving) {
                return Optional.of(alias(level, alias));
            }
        }
        return Optional.empty();
    }

    Scalar alias(Scope level, Scope.Alias alias) {
        if (alias.value != null) {
            return context.grow(alias.expression, alias.size) ? alias.value : Context.unknown(List.of());
        }
        if (level.aliasesResolving > MAXIMUM_CHAIN) {
            return context.unsupported(alias.expression, "A chain of more than " + MAXIMUM_CHAIN + " aliases");
        }
        long before = context.size();
        alias.resolving = true;
        level.aliasesResolving++;
        Scalar value = new ExpressionAnalyzer(context, level).value(alias.expression);
        level.aliasesResolving--;
        alias.resolving = false;
        alias.size = context.size() - before;
        alias.value = value;
        return value;
    }

    private Optional<Scalar> match(Scope level, Identifier name) {
        if (level.ranges.size() == 1) {
            Scope.Range only = level.ranges.get(0);
            return only.column(name.name()).isPresent() ? Optional.of(column(only, name)) : Optional.empty();
        }
        List<Scope.Range> owners = new ArrayList<>(level.ranges);
        owners.removeIf(range -> range.column(name.name()).isEmpty());
        if (owners.size() > 1) {
            return Optional.of(context.error(
                    name,
                    ErrorCode.AMBIGUOUS_COLUMN,
                    "Column " + name.text() + " is ambiguous.",
                    "Write "
                            + owners.stream()
                                    .map(range -> range.name() + "." + name.text())
                                    .collect(joining(" or ")) + "."));
        }
        return owners.isEmpty() ? Optional.empty() : Optional.of(column(owners.get(0), name));
    }

    private Scalar column(Scope.Range range, Identifier name) {
        Optional<Variable> column = range.column(name.name());
        if (column.isPresent()) {
            if (context.expanding.isEmpty()) {
                context.columnUses.put(
                        name.span(),
                        new ColumnUse(range.name(), name.name(), column.get().type()));
            }
            if (!scope.ranges.contains(range)) {
                scope.visible().stream()
                        .filter(level -> level.ranges.contains(range))
                        .forEach(level -> level.readBySubqueries.add(column.get()));
            }
            return column.get();
        }
        if (!range.complete()) {
            return Context.unknown(List.of());
        }
        return pseudoColumn(name)
                .orElseGet(() -> context.error(
                        name,
                        ErrorCode.NO_SUCH_COLUMN,
                        "Column " + name.text() + " does not exist in " + range.name() + ".",
                        hint(name, names(List.of(range)))));
    }

    private Optional<Scalar> pseudoColumn(Identifier name) {
        return name.name().key().matches("rowid|partition(#l\\d+)?")
                ? Optional.of(context.unsupported(name, "The column " + name.text()))
                : Optional.empty();
    }

    private Scalar notFound(Identifier name) {
        String foreign = FOREIGN.get(name.name().key());
        if (foreign == null
                && scope.ranges.isEmpty()
                && !context.settings.variables().isEmpty()) {
            return undeclared(name, name.text());
        }
        if (foreign != null || scope.ranges.isEmpty()) {
            return context.error(
                    name,
                    ErrorCode.UNRESOLVED_COLUMN,
                    "Cannot resolve column " + name.text() + ".",
                    requireNonNullElse(foreign, "Name its table in FROM. Text goes in single quotes."));
        }
        List<String> known = new ArrayList<>(names(
                scope.visible().stream().flatMap(level -> level.ranges.stream()).toList()));
        scope.aliases.forEach((alias, value) -> {
            if (!value.resolving) {
                known.add(alias.text());
            }
        });
        return pseudoColumn(name)
                .orElseGet(() -> context.error(
                        name,
                        ErrorCode.COLUMN_NOT_FOUND,
                        "Column " + name.text() + " not found in "
                                + scope.ranges.stream()
                                        .map(range -> range.name().text())
                                        .collect(joining(" or ")) + ".",
                        hint(name, known)));
    }

    private static List<String> names(List<Scope.Range> ranges) {
        return ranges.stream()
                .flatMap(range -> range.columns().stream())
                .map(column -> column.name().text())
                .distinct()
                .toList();
    }

    private static String hint(Identifier name, List<String> known) {
        return Suggestions.hint(
                name.text(), known, "The columns are " + StringUtils.abbreviate(String.join(", ", known), 200) + ".");
    }

    /** A qualified column adds its table to the query, even if FROM does not name it. */
    private Scalar implied(Expression.ColumnReference reference) {
        List<Identifier> parts = reference.parts();
        boolean qualified = parts.size() > 2;
        ObjectName table = ObjectName.of(reference.span(), parts.subList(0, qualified ? 2 : 1));
        boolean common = !qualified && scope.commonTable(table.name().name()).isPresent();
        if (parts.size() <= 3 && (common || !(context.lookUp(table) instanceof Catalog.Absent))) {
            scope.implied.add(new FromAnalyzer(context, scope).table(table, Optional.empty()));
            return column(scope.ranges.get(scope.ranges.size() - 1), parts.get(parts.size() - 1));
        }
        List<Scope.Range> ranges =
                scope.visible().stream().flatMap(level -> level.ranges.stream()).toList();
        if (ranges.stream().anyMatch(range -> !range.complete())
                || ((qualified || ranges.isEmpty()) && context.lookUp(table) == Catalog.Absent.UNKNOWN)) {
            return Context.unknown(List.of());
        }
        return context.error(
                reference,
                ErrorCode.NO_SUCH_OBJECT,
                "Object '" + table.text() + "' does not exist.",
                Suggestions.hint(
                        table.name().text(),
                        ranges.stream().map(range -> range.name().text()).toList(),
                        "Name it in FROM before this point."));
    }

    private Scalar path(Node where, Scalar document, List<Identifier> steps) {
        return steps.isEmpty()
                ? document
                : access(
                        where,
                        document,
                        steps.stream().map(step -> "." + step.text()).collect(joining()));
    }

    /** JSON dot notation. A path that goes on from another joins it. */
    Scalar access(Node where, Scalar document, String path) {
        if (document instanceof Scalar.Call call
                && call.function().equals("JSON_PATH")
                && call.arguments().get(1) instanceof Scalar.Literal start) {
            return Scalar.call("JSON_PATH", call.type(), call.arguments().get(0), context.text(start.text() + path));
        }
        if (document.type() instanceof SqlType.Json) {
            return Scalar.call("JSON_PATH", context.varchar(4096), document, context.text("$" + path));
        }
        if (document.type().equals(Scalar.UNKNOWN)) {
            return document;
        }
        return document.type() instanceof SqlType.Other
                ? context.unsupported(
                        where, "Dot notation on " + document.type().sql())
                : context.typeError(
                        where,
                        ErrorCode.SYNTAX_ERROR,
                        "Dot notation needs JSON, and this is "
                                + document.type().sql() + ".",
                        "Cast it to JSON first.");
    }
}
