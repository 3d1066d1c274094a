package io.teradatamodels.compile.render;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes the ephemeral models that a query reads into one flat WITH, since Teradata takes no WITH inside another. */
final class Ephemerals {
    private final IntFunction<Optional<CompiledNode>> ephemeral;
    private final Function<CompiledNode, Sql> render;
    private final Map<Integer, QueryText> needed = new LinkedHashMap<>();

    private Ephemerals(IntFunction<Optional<CompiledNode>> ephemeral, Function<CompiledNode, Sql> render) {
        this.ephemeral = ephemeral;
        this.render = render;
    }

    static QueryText inline(
            QueryText query, IntFunction<Optional<CompiledNode>> ephemeral, Function<CompiledNode, Sql> render) {
        Ephemerals ephemerals = new Ephemerals(ephemeral, render);
        ephemerals.gather(query);
        QueryText whole = ephemerals.needed.isEmpty() ? query : ephemerals.flatten(query);
        // An ephemeral model has no table to lock.
        return whole.withoutLocksOn(index -> ephemeral.apply(index).isPresent());
    }

    private void gather(QueryText query) {
        for (int index : query.body().slots()) {
            ephemeral.apply(index).filter(node -> !needed.containsKey(index)).ifPresent(node -> {
                QueryText own = QueryText.of(render.apply(node));
                gather(own);
                needed.put(index, own);
            });
        }
    }

    private QueryText flatten(QueryText query) {
        Map<Integer, String> standIns = needed.keySet().stream()
                .collect(toMap(index -> index, index -> name(index).quoted()));
        UnaryOperator<Sql> swap = sql ->
                sql.swap(standIns, index -> ephemeral.apply(index).orElseThrow().relation());
        Map<Name, Long> uses = Stream.concat(needed.values().stream(), Stream.of(query))
                .flatMap(part -> words(part).stream())
                .collect(groupingBy(word -> word, Collectors.counting()));
        List<QueryText.CommonTable> tables = new ArrayList<>();
        needed.forEach((index, own) -> {
            QueryText.Parts parts = renamed(own.map(swap), uses).parts();
            tables.addAll(parts.tables());
            tables.add(QueryText.CommonTable.of(name(index), name(index).quoted(), parts.main()));
        });
        QueryText.Parts main = query.map(swap).parts();
        tables.addAll(main.tables());
        String locks = Stream.concat(needed.values().stream(), Stream.of(query))
                .map(QueryText::locks)
                .distinct()
                .collect(joining());
        return new QueryText(locks, QueryText.with(tables).append(main.main()));
    }

    private Name name(int index) {
        return new Name(StringUtils.left(
                "__dbt__cte__" + ephemeral.apply(index).orElseThrow().name(), Name.MAXIMUM_LENGTH));
    }

    private static Set<Name> words(QueryText query) {
        return QueryText.tokens(query.body()).stream()
                .filter(token -> token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.QUOTED_NAME)
                .map(token -> new Name(token.text()))
                .collect(toSet());
    }

    /** Renames each query of a model's own WITH whose name another part of the statement also uses. */
    private static QueryText renamed(QueryText model, Map<Name, Long> uses) {
        Query query;
        try {
            query = SqlParser.parseQuery(model.body().text());
        } catch (SqlSyntaxException unread) {
            // Teradata will say so if two names do clash.
            return model;
        }
        List<Sql.Edit> edits = new ArrayList<>();
        for (Query.CommonTable table : query.with().map(Query.With::tables).orElse(List.of())) {
            Name old = table.name().name();
            if (uses.getOrDefault(old, 0L) > 1) {
                Name fresh = unusedName(old, uses.keySet());
                uses.put(fresh, 1L);
                edits.addAll(rename(query, table, fresh));
            }
        }
        return model.map(sql -> sql.edit(edits));
    }

    private static Name unusedName(Name old, Set<Name> used) {
        return IntStream.iterate(2, number -> number + 1)
                .mapToObj(number -> new Name(StringUtils.left(old.text(), 120) + "__" + number))
                .filter(name -> !used.contains(name))
                .findFirst()
                .orElseThrow();
    }

    /** Each read keeps the old name as its alias, so that the columns which are qualified by it still resolve. */
    private static List<Sql.Edit> rename(Query query, Query.CommonTable table, Name fresh) {
        List<Sql.Edit> edits = new ArrayList<>();
        edits.add(Sql.Edit.of(table.name().span(), fresh.quoted()));
        for (TableReference.Table read : query.findAll(TableReference.Table.class)) {
            if (reads(read, table)) {
                String alias =
                        read.alias().isEmpty() ? " AS " + table.name().name().quoted() : "";
                edits.add(Sql.Edit.of(read.name().span(), fresh.quoted() + alias));
            }
        }
        return edits;
    }

    /** Inside its own definition, the name means a real table unless the query is recursive. */
    private static boolean reads(TableReference.Table read, Query.CommonTable table) {
        boolean sameName = read.name().database().isEmpty()
                && read.name().name().name().equals(table.name().name());
        boolean outsideDefinition = read.span().start() < table.span().start()
                || read.span().start() > table.span().end();
        return sameName && (table.recursive() || outsideDefinition);
    }
}
