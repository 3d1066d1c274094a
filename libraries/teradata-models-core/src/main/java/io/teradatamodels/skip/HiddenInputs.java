package io.teradatamodels.skip;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Extra;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Option;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.TimeQualifier;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Finds what a query reads besides the relations that are known to be its inputs. Whatever we cannot vouch for counts. */
final class HiddenInputs {
    private static final Set<String> CONSTANTS = Set.of("UNTIL_CHANGED", "UNTIL_CLOSED");
    private static final Set<String> VARYING_FUNCTIONS = Set.of("RANDOM", "GETQUERYBAND");
    private static final Set<String> PURE_TABLE_FUNCTIONS = Set.of(
            "STRTOK_SPLIT_TO_TABLE",
            "REGEXP_SPLIT_TO_TABLE",
            "TD_UNPIVOT",
            "TD_NORMALIZE_MEET",
            "TD_NORMALIZE_OVERLAP",
            "TD_NORMALIZE_OVERLAP_MEET");
    private static final Set<String> BUILT_IN_TYPES = Set.of("JSON", "VARIANT_TYPE");
    private static final RelationName CALENDAR = RelationName.of("Sys_Calendar", "CALENDAR");

    private final Set<String> pureFunctions = new HashSet<>(Analyzer.functions());
    private final Name defaultDatabase;

    HiddenInputs(Name defaultDatabase) {
        this.defaultDatabase = defaultDatabase;
        pureFunctions.removeAll(VARYING_FUNCTIONS);
        pureFunctions.addAll(PURE_TABLE_FUNCTIONS);
    }

    /** The first of them, as the rest of a sentence that starts with "It". */
    Optional<String> in(String sql, Set<RelationName> known) {
        List<Statement> statements;
        try {
            statements = SqlParser.parseRequest(sql);
        } catch (SqlSyntaxException unread) {
            return Optional.of("has SQL that the parser cannot read");
        }
        return statements.stream().flatMap(statement -> in(statement, known)).findFirst();
    }

    private Stream<String> in(Statement statement, Set<RelationName> known) {
        List<Node> nodes = statement.findAll(Node.class);
        Set<Name> tables = nodes.stream().flatMap(HiddenInputs::tableName).collect(toSet());
        Stream<String> typedOut = Access.of(statement, defaultDatabase).stream()
                .map(Access::object)
                .filter(relation -> !known.contains(relation) && !relation.equals(CALENDAR))
                .map(relation -> "names " + relation + " without a ref or a source");
        return Stream.concat(
                typedOut,
                nodes.stream().flatMap(node -> construct(node, tables).stream()).map(construct -> "uses " + construct));
    }

    private static Stream<Name> tableName(Node node) {
        if (node instanceof TableReference.Table table) {
            return Stream.of(table.visibleName());
        }
        return node instanceof TableReference.Alias alias
                ? Stream.of(alias.name().name())
                : Stream.empty();
    }

    private Optional<String> construct(Node node, Set<Name> tables) {
        if (node instanceof Expression.BuiltIn builtIn) {
            return Optional.of(builtIn.keyword()).filter(keyword -> !CONSTANTS.contains(keyword));
        } else if (node instanceof Expression.FunctionCall call) {
            return unlessAmong(call.name(), pureFunctions);
        } else if (node instanceof TableReference.TableFunction function) {
            return unlessAmong(function.name(), pureFunctions);
        } else if (node instanceof TableReference.TableOperator operator) {
            return unlessAmong(operator.name(), pureFunctions);
        } else if (node instanceof Expression.New constructor) {
            return unlessAmong(constructor.type(), BUILT_IN_TYPES);
        } else if (node instanceof Expression.MethodCall call) {
            return Optional.of(call.method().name().text()).filter(method -> !Strings.CI.startsWith(method, "JSON"));
        } else if (node instanceof Expression.Unread unread) {
            return Optional.of(unread.construct());
        } else if (node instanceof Expression.Default) {
            return Optional.of("DEFAULT");
        } else if (node instanceof Select.Sample) {
            return Optional.of("SAMPLE");
        } else if (node instanceof TimeQualifier qualifier && qualifier.kind() == TimeQualifier.Kind.CURRENT) {
            return Optional.of(qualifier.words());
        } else if (node instanceof Select select) {
            return select.extras().stream()
                    .filter(Option.class::isInstance)
                    .map(Extra::words)
                    .findFirst();
        }
        return node instanceof Expression.ColumnReference column
                ? joinedByAColumn(column.parts(), tables)
                : Optional.empty();
    }

    /** Teradata joins a table that only a column names. */
    private static Optional<String> joinedByAColumn(List<Identifier> parts, Set<Name> tables) {
        boolean inFrom = parts.size() == 1
                || parts.subList(0, parts.size() - 1).stream()
                        .limit(2)
                        .map(Identifier::name)
                        .anyMatch(tables::contains);
        return inFrom
                ? Optional.empty()
                : Optional.of(parts.stream().map(part -> part.name().text()).collect(joining("."))
                        + ", which may be of a table outside its FROM");
    }

    private static Optional<String> unlessAmong(ObjectName name, Set<String> pure) {
        boolean ofTeradata = name.database()
                .map(database -> database.name().key().equals("td_sysfnlib"))
                .orElse(true);
        return ofTeradata && pure.contains(name.name().name().text().toUpperCase(Locale.ROOT))
                ? Optional.empty()
                : Optional.of(name.text());
    }
}
