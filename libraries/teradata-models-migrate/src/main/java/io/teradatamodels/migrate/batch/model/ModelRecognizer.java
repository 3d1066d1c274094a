package io.teradatamodels.migrate.batch.model;

import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.node.SqlWriter;
import io.teradatamodels.migrate.batch.node.TableDefinition;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Recognises the few ways in which scripts fill a table, and plans the model or the load for each. */
public final class ModelRecognizer {
    private final PlannedNode node;
    private final ScriptTable table;
    private final Optional<TableDefinition> definition;
    private final Predicate<ScriptStep> mustBeRealTable;
    private final TableInventory inventory;
    private final ScriptFindings findings;
    private Optional<String> objection = Optional.empty();

    /**
     * A recognizer for the table of one node.
     *
     *
     * @param mustBeRealTable whether the volatile table that a step creates cannot become an ephemeral model
     */
    public ModelRecognizer(
            PlannedNode node,
            TableInventory inventory,
            Predicate<ScriptStep> mustBeRealTable,
            ScriptFindings findings) {
        this.mustBeRealTable = mustBeRealTable;
        this.node = node;
        this.table = node.table.orElseThrow();
        this.definition = inventory.definition(table);
        this.inventory = inventory;
        this.findings = findings;
    }

    /** Fills in the node, if one model or load can do all that these steps do to the table. */
    public boolean recognise(List<ScriptStep> all) {
        List<ScriptStep> afterDrops =
                all.stream().dropWhile(step -> step.is(Definition.Drop.class)).toList();
        if (afterDrops.isEmpty() || !haveNoChecks(all.subList(0, all.size() - 1))) {
            return false;
        }
        boolean dropped = afterDrops.size() < all.size();
        ScriptStep first = afterDrops.get(0);
        if (afterDrops.size() == 1 && first.is(Definition.CreateView.class)) {
            return view(first, first.as(Definition.CreateView.class).orElseThrow());
        }
        if (!first.is(Definition.CreateTable.class)) {
            return !dropped && rowChanges(afterDrops, false);
        }
        if (definition.isEmpty()) {
            return false;
        }
        if (definition.get().create().source().isPresent()) {
            // With no DROP, a second run would have failed to create the table, and left its rows.
            return afterDrops.size() == 1 && (dropped || table.isVolatile()) && copy(first, definition.get());
        }
        // If nothing drops the table, a second run keeps the rows of the first: it adds to them, or it stops at the
        // CREATE.
        boolean startsEmpty = dropped || table.isVolatile();
        return (startsEmpty || !first.handling.stopsOnError())
                && rowChanges(afterDrops.subList(1, afterDrops.size()), startsEmpty);
    }

    /** Why steps that have the shape of a model might not give its rows. */
    public Optional<String> objection() {
        return objection;
    }

    private boolean refuse(String reason) {
        objection = Optional.of(reason);
        return false;
    }

    /** The steps may start with a DELETE. Then they must be a load, one INSERT from a query, or an upsert. */
    private boolean rowChanges(List<ScriptStep> changes, boolean startsEmpty) {
        Optional<ScriptStep> delete =
                changes.stream().findFirst().filter(step -> step.is(Modification.Delete.class) && !step.readsFile());
        List<ScriptStep> rest = delete.isPresent() ? changes.subList(1, changes.size()) : changes;
        if (rest.isEmpty()) {
            return false;
        }
        if (delete.filter(step -> !deleteOf(step).from().isEmpty() || !isPlainModification(step))
                .isPresent()) {
            return false;
        }
        boolean deletesAll =
                delete.filter(step -> deleteOf(step).where().isEmpty()).isPresent();
        boolean rebuilt = startsEmpty || deletesAll;
        ScriptStep first = rest.get(0);
        if (first.readsFile()) {
            boolean oneRequest = rest.stream().allMatch(step -> step.request.equals(first.request));
            DirectLoad load = new DirectLoad(node, first.request.feed().orElseThrow(), definition, findings);
            return (delete.isEmpty() || deletesAll) && oneRequest && load.plan(rest, rebuilt);
        }
        if (!rest.stream().allMatch(ModelRecognizer::isPlainModification)) {
            return false;
        }
        if (rest.size() == 1 && first.is(Modification.InsertSelect.class)) {
            return insert(first, rebuilt ? Optional.empty() : delete, rebuilt);
        }
        return !rebuilt
                && delete.isEmpty()
                && haveNoChecks(rest)
                && upsert(rest)
                        .filter(upsert -> treatsNullsAsMergeDoes(upsert, rest))
                        .map(this::merge)
                        .orElse(false);
    }

    private static boolean haveNoChecks(List<ScriptStep> steps) {
        return steps.stream().allMatch(step -> step.checks().isEmpty());
    }

    private static boolean isPlainModification(ScriptStep step) {
        return step.as(Modification.class)
                .filter(change -> change.extras().isEmpty())
                .isPresent();
    }

    private static Modification.Delete deleteOf(ScriptStep step) {
        return step.as(Modification.Delete.class).orElseThrow();
    }

    private boolean view(ScriptStep step, Definition.CreateView view) {
        FillingQuery rows = new FillingQuery(step, view.query(), FillingQuery.names(view.columns()));
        if (view.recursive() || view.checkOption() || !rows.isNamed()) {
            return false;
        }
        node.config.put("materialized", "view");
        node.body = out -> {
            view.locks().forEach(lock -> out.part(step, lock.span(), List.of()).text("\n"));
            rows.write(out, false);
        };
        return true;
    }

    private boolean copy(ScriptStep step, TableDefinition own) {
        Definition.TableSource source = own.create().source().orElseThrow();
        Optional<FillingQuery> found = source.query().map(query -> new FillingQuery(step, query, own.names()));
        if (!source.withData()
                || found.filter(FillingQuery::isNamed).isEmpty()
                || own.columns().size() < own.create().elements().size()
                || own.columns().stream()
                        .anyMatch(column -> column.type().isPresent()
                                || !column.attributes().isEmpty())) {
            return false;
        }
        boolean ephemeral = table.isVolatile()
                && own.uniqueKeys().isEmpty()
                && step.checks().isEmpty()
                && !found.get().isRandom()
                && !mustBeRealTable.test(step);
        node.config.put("materialized", ephemeral ? "ephemeral" : "table");
        if (!ephemeral) {
            own.design(node);
            own.contract(node);
        }
        node.body = out -> found.get().write(out.locks(step), ephemeral && own.isSet());
        return convertCheck(step);
    }

    private boolean insert(ScriptStep step, Optional<ScriptStep> delete, boolean rebuilt) {
        Modification.InsertSelect insert =
                step.as(Modification.InsertSelect.class).orElseThrow();
        FillingQuery rows = new FillingQuery(
                step, insert.query(), insert.columns().isEmpty() ? columns() : FillingQuery.names(insert.columns()));
        // The script's query ran after the old rows were deleted, but a model's query would still see them.
        if (inventory.mayRead(step, table) && (rebuilt || delete.isPresent())) {
            return refuse("line " + step.position.line() + " reads " + table
                    + " after its DELETE, or something whose DDL is not among the files and that may be a view of it");
        }
        if (delete.isPresent() && !new ReplacedRows(delete.get(), rows).meetTheCondition()) {
            return refuse("line " + step.position.line() + " may insert rows that the DELETE before it does not cover");
        }
        if (!rows.isNamed()
                || step.checks().size() > 1
                || !delete.map(ModelRecognizer::hasPortableCondition).orElse(true)) {
            return false;
        }
        if (rows.names().isEmpty()) {
            node.config.put("by_position", true);
        }
        if (rebuilt) {
            storeAsTable();
        } else {
            storeIncrementally(delete.isPresent() ? "replace_where" : "append");
        }
        delete.ifPresent(this::where);
        node.body = out -> rows.write(out.locks(step), false);
        return convertCheck(step);
    }

    /** Whether a DELETE's condition means the same on its own, whatever the table is called. */
    private static boolean hasPortableCondition(ScriptStep step) {
        Modification.Delete delete = deleteOf(step);
        List<Query> subqueries = delete.findAll(Query.class);
        for (Expression.ColumnReference column : delete.findAll(Expression.ColumnReference.class)) {
            boolean inSubquery = subqueries.stream().anyMatch(query -> ParsedSql.isWithin(column, query));
            // Outside a subquery the table's name can be dropped from a column. Inside one, it cannot.
            if (ParsedSql.tableName(column).isPresent() && isOfTarget(column, delete) == inSubquery) {
                return false;
            }
        }
        return delete.from().isEmpty();
    }

    private static boolean isOfTarget(Expression.ColumnReference column, Modification.Delete delete) {
        Name target = delete.alias().orElse(delete.target().name()).name();
        return ParsedSql.tableName(column).equals(Optional.of(target));
    }

    private void where(ScriptStep step) {
        Modification.Delete delete = deleteOf(step);
        Expression condition = delete.where().orElseThrow();
        List<SqlWriter.Edit> dropQualifiers = new ArrayList<>();
        for (Expression.ColumnReference column : condition.findAll(Expression.ColumnReference.class)) {
            if (isOfTarget(column, delete)) {
                Span name = column.last().span();
                dropQualifiers.add(new SqlWriter.Edit(new Span(column.span().start(), name.start()), ""));
            }
        }
        PlannedNode.Text where = out -> out.part(step, step.balancedSpan(condition), dropQualifiers);
        node.config.put("where", where);
    }

    private Optional<Upsert> upsert(List<ScriptStep> steps) {
        ScriptStep first = steps.get(0);
        if (steps.size() == 1) {
            return first.as(Modification.Merge.class).flatMap(merge -> Upsert.ofMerge(first, merge, columns()));
        }
        if (steps.size() == 2
                && first.is(Modification.Update.class)
                && steps.get(1).is(Modification.InsertSelect.class)) {
            return new UpdateThenInsert(first, steps.get(1)).asUpsert(columns());
        }
        return Optional.empty();
    }

    /** One NULL makes NOT IN false for every row. */
    private boolean treatsNullsAsMergeDoes(Upsert upsert, List<ScriptStep> steps) {
        boolean usesNotIn = steps.stream()
                .flatMap(step -> step.statement.stream())
                .flatMap(statement -> statement.findAll(Expression.InQuery.class).stream())
                .anyMatch(Expression.InQuery::negated);
        return !usesNotIn || upsert.key().stream().noneMatch(this::mayBeNull);
    }

    private boolean mayBeNull(Name column) {
        return definition.filter(known -> known.isNotNull(column)).isEmpty();
    }

    private boolean merge(Upsert upsert) {
        // A merge refuses a key that comes twice, where the script would have inserted both rows.
        if (!upsert.hasOneRowForEachKey()
                && definition.stream()
                        .flatMap(known -> known.uniqueKeys().stream())
                        .noneMatch(upsert.key()::containsAll)) {
            return refuse("nothing shows that " + table + " gets each key once: its DDL with a unique index would");
        }
        storeIncrementally("merge");
        node.config.put("unique_key", upsert.key().stream().map(Name::text).toList());
        if (!upsert.inserted().stream()
                .allMatch(column ->
                        upsert.key().contains(column) || upsert.updated().contains(column))) {
            node.config.put(
                    "merge_update_columns",
                    (upsert.updated().isEmpty() ? upsert.key() : upsert.updated())
                            .stream().map(Name::text).toList());
        }
        List<String> predicates = upsert.key().stream()
                .filter(this::mayBeNull)
                .map(column -> "DBT_INTERNAL_DEST." + FillingQuery.spelt(column) + " IS NOT NULL")
                .toList();
        if (!predicates.isEmpty()) {
            // The script's equality matched no NULL, and a merge would.
            node.config.put("incremental_predicates", predicates);
        }
        node.suggestUnique(upsert.key(), false);
        node.body = upsert.query();

        return true;
    }

    private List<Name> columns() {
        return definition.map(TableDefinition::names).orElse(List.of());
    }

    private void storeAsTable() {
        node.config.put("materialized", "table");
        applyDefinition();
    }

    private void storeIncrementally(String strategy) {
        node.config.putAll(
                YamlText.map("materialized", "incremental", "incremental_strategy", strategy, "full_refresh", false));
        applyDefinition();
    }

    private void applyDefinition() {
        if (definition.isPresent()) {
            definition.get().design(node);
            definition.get().contract(node);
        } else {
            node.config.put("managed", false);
        }
    }

    /** Turns a check of the row count into abort_if, which can hold only one. */
    private boolean convertCheck(ScriptStep step) {
        step.checks().stream().findFirst().ifPresent(check -> node.config.put("abort_if", check.threshold()));
        return step.checks().size() <= 1;
    }
}
