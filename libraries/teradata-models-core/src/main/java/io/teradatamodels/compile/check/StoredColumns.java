package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The columns of the relation that a node is built into, as far as its declarations, its file or its query tell. */
record StoredColumns(CompiledNode node) {
    /** What is known before any SQL is read. */
    KnownRelations.Description described() {
        if (node.file().isPresent()) {
            Catalog.Table likely = ofFile(true);
            return new KnownRelations.Description(likely, node.kind() == Kind.SEED ? likely : ofFile(false));
        }
        Catalog.Table sure = declared(false);
        return new KnownRelations.Description(declared(likelyListsAll(sure.columns())), sure);
    }

    /** Whether the declared columns are probably all that the table has. */
    private boolean likelyListsAll(List<Catalog.Column> declared) {
        if (declared.isEmpty()) {
            return false;
        }
        if (node.kind() == Kind.LOAD) {
            // A file with a header may bring more columns than the load declares.
            Resource.Column first = node.resource().details().columns().get(0);
            return !node.config().flag("header", true)
                    || first.written().get("width").isPresent();
        }
        return node.kind() == Kind.SOURCE
                && declared.stream().noneMatch(column -> column.type().equals(Scalar.UNKNOWN));
    }

    static List<Catalog.Column> selected(Analysis<Command.Rows> analysis) {
        return analysis.result().variables().stream()
                .map(column -> new Catalog.Column(column.name(), column.type(), column.format()))
                .toList();
    }

    Catalog.Table ofQuery(Analysis<Command.Rows> analysis) {
        Map<Name, Catalog.Column> columns = new LinkedHashMap<>();
        selected(analysis).forEach(column -> columns.put(column.name(), column));
        if (node.settings().hasContract() && !(node.spec() instanceof BuildSpec.View)) {
            boolean converts = node.settings().contract() == NodeSettings.Contract.CONVERTING;
            if (converts) {
                columns.clear();
            }
            declared(true).columns().stream()
                    .filter(column -> converts || columns.containsKey(column.name()))
                    .forEach(column -> columns.put(column.name(), column));
        }
        Consumer<Name> add = name -> columns.put(name, new Catalog.Column(name, Scalar.UNKNOWN));
        if (node.spec() instanceof BuildSpec.Snapshot snapshot) {
            snapshot.versions().ownColumns().forEach(add);
        }
        if (node.spec() instanceof BuildSpec.Incremental incremental
                && incremental.strategy() instanceof StrategySpec.ValidHistory history) {
            history.validFrom().ifPresent(start -> {
                columns.remove(start);
                add.accept(history.period());
            });
        }
        boolean altered = node.settings().hooks().after().stream()
                .anyMatch(hook ->
                        hook.template().content().toUpperCase(Locale.ROOT).contains("ALTER"));
        return new Catalog.Table(
                node.relation(),
                List.copyOf(columns.values()),
                analysis.result().complete() && !altered);
    }

    private Catalog.Table declared(boolean complete) {
        return new Catalog.Table(
                        node.relation(),
                        node.resource().details().columns().stream()
                                .map(column -> new Catalog.Column(
                                        column.name(), column.type().orElse(Scalar.UNKNOWN)))
                                .toList(),
                        complete)
                .with(periods());
    }

    /** A source's data_type may end in AS VALIDTIME or AS TRANSACTIONTIME. */
    private List<Catalog.Period> periods() {
        return node.resource().details().columns().stream()
                .filter(column -> node.kind() == Kind.SOURCE
                        && column.type()
                                .filter(SqlType.Period.class::isInstance)
                                .isPresent())
                .map(column -> new Catalog.Period(
                        column.name(),
                        Catalog.Period.Role.of(SqlParser.parseTypeClauses(
                                column.dataType().orElseThrow().text())),
                        List.of(column.name())))
                .filter(period -> period.role() != Catalog.Period.Role.PLAIN)
                .toList();
    }

    private Catalog.Table ofFile(boolean trusted) {
        Map<Name, Catalog.Column> columns = new LinkedHashMap<>();
        node.file().orElseThrow().columns().forEach(column -> {
            SqlType type = trusted || column.declared() ? column.type() : Scalar.UNKNOWN;
            columns.put(column.name(), new Catalog.Column(column.name(), type));
        });
        if (node.kind() == Kind.SOURCE) {
            declared(false).columns().stream()
                    .filter(column -> !column.type().equals(Scalar.UNKNOWN))
                    .forEach(column -> columns.putIfAbsent(column.name(), column));
        }
        return new Catalog.Table(node.relation(), List.copyOf(columns.values()), trusted).with(periods());
    }
}
