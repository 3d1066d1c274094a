package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.DbtSettings;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The relations of nodes, as one template sees them. Jinja prints their real names, and what it has written then gets a slot for each such name.
 * So a candidate or a fixture can take a relation's place, however the template came by its name.
 */
final class RelationSlots {
    private final DbtHost host;
    private final DbtRelation.Parts quoted;

    RelationSlots(DbtHost host) {
        this.host = host;
        Optional<DbtSettings> settings =
                host.project().declarations(host.project().name()).dbt();
        this.quoted = settings.map(dbt -> new DbtRelation.Parts(dbt.quotes("schema"), dbt.quotes("identifier")))
                .orElse(DbtRelation.Parts.BOTH);
    }

    DbtRelation.Parts quoted() {
        return quoted;
    }

    DbtRelation of(int node) {
        RelationName name = host.relation(node);
        boolean ephemeral = Optional.ofNullable(host.settled().get(node))
                .filter(settled -> settled.config().word("materialized", "").equals("ephemeral"))
                .isPresent();
        Optional<String> slot = Optional.of(Sql.slot(node)).filter(text -> ephemeral || !host.executes());
        if (ephemeral) {
            return new DbtRelation(
                    null,
                    DbtRelation.EPHEMERAL_PREFIX + name.name().text(),
                    "cte",
                    DbtRelation.Parts.BOTH,
                    quoted,
                    slot);
        }
        return new DbtRelation(name.database().text(), name.name().text(), null, DbtRelation.Parts.BOTH, quoted, slot);
    }

    /** The node whose relation this is, if the template has referred to one. */
    Optional<Integer> nodeOf(DbtRelation relation) {
        return restore(Sql.of(new SourceText(Position.startOf(JinjaMacros.BUNDLED), ""), relation.whole()))
                .slots()
                .stream()
                .findFirst();
    }

    String restore(String sql) {
        return restore(Sql.of(new SourceText(Position.startOf(JinjaMacros.BUNDLED), ""), sql))
                .text();
    }

    Sql restore(Sql sql) {
        Map<RelationName, Integer> nodes = new HashMap<>();
        host.node().ifPresent(own -> nodes.put(host.relation(own), own));
        host.references().forEach(node -> nodes.put(host.relation(node), node));
        if (nodes.isEmpty() || !host.executes()) {
            return sql;
        }
        List<Token> tokens = tokens(sql.text());
        List<Sql.Edit> edits = new ArrayList<>();
        for (int i = 0; i + 2 < tokens.size(); i++) {
            Token database = tokens.get(i);
            Token name = tokens.get(i + 2);
            boolean startsName = i == 0 || !tokens.get(i - 1).is(".");
            if (startsName && database.isName() && tokens.get(i + 1).is(".") && name.isName()) {
                Optional.ofNullable(nodes.get(RelationName.of(database.text(), name.text())))
                        .ifPresent(node -> edits.add(new Sql.Edit(
                                database.span().start(), name.span().end(), Sql.slot(node))));
            }
        }
        return edits.isEmpty() ? sql : sql.edit(edits);
    }

    private static List<Token> tokens(String text) {
        try {
            return Lexer.tokenize(text);
        } catch (SqlSyntaxException reportedWhenItIsChecked) {
            return List.of();
        }
    }
}
