package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.procedure.ProcedureParser;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Rewrites requests so that other relations stand in for some. It works on the text that is sent, so it also finds a name that was typed
 * out or glued together, and it leaves alone a name in a literal, which would otherwise end up in the rows.
 */
public record Redirection(Function<RelationName, Optional<RelationName>> standIns, Name defaultDatabase) {
    public static final Redirection NONE = new Redirection(relation -> Optional.empty(), new Name(""));

    /** The relation that a request reaches by a name. */
    public RelationName of(RelationName written) {
        return standIns.apply(written).orElse(written);
    }

    /** Whatever in a request may be the name of a relation. */
    public static Set<RelationName> namesIn(String sql, Name defaultDatabase) {
        Set<RelationName> names = new LinkedHashSet<>();
        new Redirection(
                        name -> {
                            names.add(name);
                            return Optional.empty();
                        },
                        defaultDatabase)
                .apply(sql);
        return names;
    }

    String apply(String sql) {
        if (equals(NONE)) {
            return sql;
        }
        List<Token> tokens;
        try {
            tokens = Lexer.tokenize(sql);
        } catch (SqlSyntaxException refusedByTheServerToo) {
            return sql;
        }
        Rewriting rewriting = new Rewriting(sql);
        trees(sql).forEach(tree -> rewriting.walk(tree, Map.of(), Set.of()));
        rewriting.replaceQualifiedNames(tokens);
        return rewriting.result();
    }

    /** Without a tree only the names that have a database are found. */
    private static List<Node> trees(String sql) {
        List<Node> trees = new ArrayList<>();
        try {
            for (Statement statement : SqlParser.parseRequest(sql)) {
                trees.add(
                        statement instanceof Definition.CreateProcedure procedure
                                ? ProcedureParser.parse(sql, procedure)
                                : statement);
            }
            return trees;
        } catch (SqlSyntaxException unread) {
            return List.of();
        }
    }

    private record Replacement(Span span, String text) {}

    private final class Rewriting {
        private final String sql;
        private final SortedMap<Integer, Replacement> replacements = new TreeMap<>();

        /** Where a name of two parts starts that is a column's, and so no relation's. */
        private final Set<Integer> columns = new HashSet<>();

        Rewriting(String sql) {
            this.sql = sql;
        }

        /**
         * @param outer the names that may qualify a column here, each with its stand-in if it has one
         * @param outerCommon the common tables that are in scope
         */
        void walk(Node node, Map<Name, Optional<RelationName>> outer, Set<Name> outerCommon) {
            Set<Name> common = outerCommon;
            if (node instanceof Query query && query.with().isPresent()) {
                common = Stream.concat(
                                outerCommon.stream(),
                                query.with().get().tables().stream()
                                        .map(table -> table.name().name()))
                        .collect(toSet());
            }
            Map<Name, Optional<RelationName>> visible = visibleIn(node, outer, common);
            if (node instanceof TableReference.Table table) {
                standIn(table.name(), common)
                        .ifPresent(other -> replace(table.name().span(), other.quoted()));
            } else if (node instanceof Modification change) {
                replaceTarget(change, visible);
            } else if (node instanceof Expression.ColumnReference column
                    && column.parts().size() == 2) {
                columns.add(column.span().start());
                replaceQualifier(column.parts().get(0), visible);
            } else if (node instanceof Select.AllColumns all && all.qualifier().size() == 1) {
                replaceQualifier(all.qualifier().get(0), visible);
            }
            for (Node child : node.children()) {
                walk(child, visible, common);
            }
        }

        private Map<Name, Optional<RelationName>> visibleIn(
                Node node, Map<Name, Optional<RelationName>> outer, Set<Name> common) {
            // A query's ORDER BY stands beside its SELECT, and sees the same tables.
            Node scope = node instanceof Query query ? query.body() : node;
            if (!(scope instanceof Select || scope instanceof Modification)) {
                return outer;
            }
            Map<Name, Optional<RelationName>> visible = new HashMap<>(outer);
            if (scope instanceof Modification change) {
                Optional<Identifier> alias = alias(change);
                visible.put(
                        alias.orElse(change.target().name()).name(),
                        standIn(change.target(), common).filter(any -> alias.isEmpty()));
            }
            scope.children().forEach(child -> expose(child, visible, common));
            return visible;
        }

        private void expose(Node node, Map<Name, Optional<RelationName>> visible, Set<Name> common) {
            if (node instanceof TableReference.Table table) {
                visible.put(
                        table.visibleName(),
                        standIn(table.name(), common)
                                .filter(any -> table.alias().isEmpty()));
            } else if (node instanceof TableReference.Alias alias) {
                visible.put(alias.name().name(), Optional.empty());
            } else if (node instanceof TableReference) {
                node.children().forEach(child -> expose(child, visible, common));
            }
        }

        private static Optional<Identifier> alias(Modification change) {
            if (change instanceof Modification.Update update) {
                return update.alias();
            }
            if (change instanceof Modification.Delete delete) {
                return delete.alias();
            }
            return change instanceof Modification.Merge merge ? merge.alias() : Optional.empty();
        }

        /** A joined UPDATE or DELETE may name its table by an alias. */
        private void replaceTarget(Modification change, Map<Name, Optional<RelationName>> visible) {
            ObjectName target = change.target();
            Optional<RelationName> other =
                    alias(change).isPresent() || target.database().isPresent()
                            ? standIn(target, Set.of())
                            : visible.getOrDefault(target.name().name(), Optional.empty());
            other.ifPresent(table -> replace(target.span(), table.quoted()));
        }

        /** Teradata joins a table that only a column names, so a qualifier that is not in scope is a table's name too. */
        private void replaceQualifier(Identifier qualifier, Map<Name, Optional<RelationName>> visible) {
            visible.getOrDefault(qualifier.name(), standIns.apply(new RelationName(defaultDatabase, qualifier.name())))
                    .ifPresent(other -> replace(qualifier.span(), other.quoted()));
        }

        private Optional<RelationName> standIn(ObjectName name, Set<Name> common) {
            boolean isCommon =
                    name.database().isEmpty() && common.contains(name.name().name());
            return isCommon ? Optional.empty() : standIns.apply(name.qualified(defaultDatabase));
        }

        void replaceQualifiedNames(List<Token> tokens) {
            for (int i = 0; i + 2 < tokens.size(); i++) {
                Token database = tokens.get(i);
                Token name = tokens.get(i + 2);
                boolean startsName = (i == 0 || !tokens.get(i - 1).is("."))
                        && !columns.contains(database.span().start());
                if (startsName && database.isName() && tokens.get(i + 1).is(".") && name.isName()) {
                    standIns.apply(RelationName.of(database.text(), name.text()))
                            .ifPresent(other -> replace(
                                    new Span(
                                            database.span().start(), name.span().end()),
                                    other.quoted()));
                }
            }
        }

        private void replace(Span span, String text) {
            replacements.put(span.start(), new Replacement(span, text));
        }

        String result() {
            StringBuilder result = new StringBuilder();
            int copied = 0;
            for (Replacement replacement : replacements.values()) {
                result.append(sql, copied, replacement.span().start()).append(replacement.text());
                copied = replacement.span().end();
            }
            return result.append(sql, copied, sql.length()).toString();
        }
    }
}
