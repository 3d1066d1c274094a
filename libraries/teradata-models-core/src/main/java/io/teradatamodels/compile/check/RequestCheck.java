package io.teradatamodels.compile.check;

import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.compile.check.KnownRelations.Description;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Checks one request of a script, and notes what it does to the tables and their columns. */
record RequestCheck(
        ScriptRequest request,
        TransactionMode mode,
        boolean mayFail,
        ScriptTables tables,
        ScriptLineage lineage,
        Problems problems) {
    private static final String HOW_TO_TURN_OFF =
            "If Teradata takes this, give the script the config offline_check: false.";

    /** The analyses of one statement: with what is likely of each table, and with only what is sure. */
    private record Both<T>(Analysis<T> likely, Analysis<T> sure) {}

    void run() {
        request.unreadable().ifPresent(this::report);
        request.statements().forEach(this::follow);
    }

    private void follow(Statement statement) {
        if (statement instanceof Statement.Locking locking) {
            locking.statement().ifPresent(this::follow);
        } else if (statement instanceof Query query) {
            check(analyzer -> analyzer.query(query));
        } else if (statement instanceof Modification change) {
            modify(change);
        } else if (statement instanceof Definition.CreateTable create) {
            create(create);
        } else if (statement instanceof Definition.CreateView view) {
            RelationName name = resolve(view.name());
            tables.replace(name, stored(name, names(view.columns()), check(analyzer -> analyzer.view(name, view))));
        } else if (statement instanceof Definition.Drop drop) {
            tables.drop(resolve(drop.name()));
        } else if (statement instanceof Definition.AlterTable alter) {
            tables.replace(resolve(alter.name()), ScriptTables.unknown(resolve(alter.name())));
        } else if (statement instanceof Definition.Rename rename) {
            RelationName to = resolve(rename.to());
            tables.replace(to, copy(resolve(rename.from()), to));
            tables.drop(resolve(rename.from()));
        }
    }

    private void modify(Modification change) {
        RelationName table = resolve(Access.target(change));
        if (request.fields().isEmpty()) {
            check(analyzer -> analyzer.modification(change));
        }
        List<Name> columns = tables
                .catalog(Description::likely)
                .volatileTable(table.name())
                .or(() -> tables.describe(table).map(Description::likely))
                .stream()
                .flatMap(found -> found.columns().stream())
                .map(Catalog.Column::name)
                .toList();
        if (change instanceof Modification.InsertSelect insert) {
            insert(table, insert, insert.columns().isEmpty() ? columns : names(insert.columns()), columns.isEmpty());
        } else if (change instanceof Modification.Update update
                && update.elseInsert().isEmpty()) {
            lineage.change(
                    table,
                    update.assignments().stream()
                            .map(assignment -> assignment.column().name())
                            .toList());
        } else if (!(change instanceof Modification.Delete)) {
            lineage.change(table, columns);
        }
        if (change instanceof Modification.InsertValues insert && columns.isEmpty()) {
            guessFromFields(table, insert);
        }
    }

    private void insert(RelationName table, Modification.InsertSelect insert, List<Name> columns, boolean isUnknown) {
        Analysis<Command.Rows> rows = analyzer(Description::likely).query(insert.query());
        Catalog.Table filled = table(table, columns, rows);
        trace(
                table,
                columns.isEmpty()
                        ? filled.columns().stream().map(Catalog.Column::name).toList()
                        : columns,
                rows);
        if (isUnknown && filled.complete()) {
            guess(table, filled.columns());
        }
    }

    private void guessFromFields(RelationName table, Modification.InsertValues insert) {
        List<Catalog.Column> columns = new ArrayList<>();
        for (int i = 0; i < insert.values().size(); i++) {
            Expression value = insert.values().get(i);
            Optional<ScriptRequest.Field> field = request.fields().stream()
                    .filter(each -> value instanceof Expression.NamedParameter named
                            && named.name().name().equals(each.name()))
                    .findFirst();
            Optional<Name> name = i < insert.columns().size()
                    ? Optional.of(insert.columns().get(i).name())
                    : field.map(ScriptRequest.Field::name);
            if (name.isEmpty()) {
                return;
            }
            SqlType type = field.map(ScriptRequest.Field::type)
                    .orElseGet(() -> analyzer(Description::likely)
                            .expression(value, table.name(), List.of())
                            .result()
                            .type());
            columns.add(new Catalog.Column(name.get(), type));
        }
        guess(table, columns);
    }

    /** What goes into a table that nothing describes is the best guess at its columns, and enough for a local target to make it. */
    private void guess(RelationName table, List<Catalog.Column> columns) {
        tables.replace(
                table,
                new Description(
                        new Catalog.Table(table, columns, false),
                        ScriptTables.unknown(table).sure()));
    }

    private void create(Definition.CreateTable create) {
        RelationName name = resolve(create.name());
        List<TableElement.Column> declared = create.elements().stream()
                .filter(TableElement.Column.class::isInstance)
                .map(TableElement.Column.class::cast)
                .toList();
        List<Identifier> names =
                declared.stream().map(TableElement.Column::name).toList();
        Optional<Query> query = create.source().flatMap(Definition.TableSource::query);
        Optional<ObjectName> original = create.source().flatMap(Definition.TableSource::table);
        Description columns;
        if (query.isPresent()) {
            columns = stored(name, names(names), check(analyzer -> analyzer.definition(query.get(), names)));
        } else if (original.isPresent()) {
            columns = declared.isEmpty() ? copy(resolve(original.get()), name) : ScriptTables.unknown(name);
        } else {
            boolean listsAll = create.lifetime() != Definition.CreateTable.Lifetime.FOREIGN
                    && create.findAll(TableElement.DerivedPeriod.class).isEmpty();
            columns = Description.of(new Catalog.Table(
                    name,
                    declared.stream()
                            .map(column -> new Catalog.Column(
                                    column.name().name(), column.type().orElse(Scalar.UNKNOWN)))
                            .toList(),
                    listsAll));
        }
        if (create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE) {
            tables.createVolatile(name.name(), columns);
        } else {
            tables.create(name, columns);
        }
    }

    private Description copy(RelationName from, RelationName to) {
        UnaryOperator<Catalog.Table> renamed = table -> new Catalog.Table(to, table.columns(), table.complete());
        return tables.describe(from)
                .map(found -> new Description(renamed.apply(found.likely()), renamed.apply(found.sure())))
                .orElseGet(() -> ScriptTables.unknown(to));
    }

    private Description stored(RelationName name, List<Name> names, Both<Command.Rows> rows) {
        Catalog.Table likely = table(name, names, rows.likely());
        trace(name, likely.columns().stream().map(Catalog.Column::name).toList(), rows.likely());
        return new Description(likely, table(name, names, rows.sure()));
    }

    /** The columns of a query, under some names if there are any. */
    private static Catalog.Table table(RelationName name, List<Name> names, Analysis<Command.Rows> rows) {
        List<Catalog.Column> selected = StoredColumns.selected(rows);
        boolean complete = rows.result().complete() && rows.problems().isEmpty();
        if (names.isEmpty()) {
            return new Catalog.Table(name, selected, complete);
        }
        boolean matches = complete && names.size() == selected.size();
        List<Catalog.Column> columns = IntStream.range(0, names.size())
                .mapToObj(i -> new Catalog.Column(
                        names.get(i), matches ? selected.get(i).type() : Scalar.UNKNOWN))
                .toList();
        return new Catalog.Table(name, columns, true);
    }

    private void trace(RelationName table, List<Name> columns, Analysis<Command.Rows> rows) {
        if (rows.result().complete()) {
            lineage.fill(
                    table,
                    columns,
                    rows.result().variables().stream().map(Variable::name).toList(),
                    Lineage.of(rows, request.sql()));
        } else {
            lineage.change(table, columns);
        }
    }

    private <T> Both<T> check(Function<Analyzer, Analysis<T>> work) {
        Analysis<T> likely = work.apply(analyzer(Description::likely));
        Analysis<T> sure = work.apply(analyzer(Description::sure));
        for (Problem problem : likely.problems()) {
            // The tables' indexes are not followed, so neither are MERGE's rules on them.
            if (problem.kind() != Problem.Kind.UNSUPPORTED
                    && problem.code() != ErrorCode.INVALID_MERGE_CONDITION
                    && !mayFail) {
                report(
                        problem,
                        sure.problems().stream()
                                .anyMatch(
                                        other -> other.offset() == problem.offset() && other.code() == problem.code()));
            }
        }
        return new Both<>(likely, sure);
    }

    private void report(Problem problem, boolean isSure) {
        Position position = request.position(problem.offset());
        if (problem.kind() == Problem.Kind.DOUBTFUL) {
            problems.warning(
                    Topic.OFFLINE_CHECK,
                    position,
                    problem.message(),
                    problem.hint().strip());
        } else if (isSure) {
            problems.error(position, problem.message(), (problem.hint() + " " + HOW_TO_TURN_OFF).strip());
        } else {
            problems.warning(
                    Topic.OFFLINE_CHECK,
                    position,
                    problem.message(),
                    (problem.hint()
                                    + " This rests on a source's sample or declared columns, which may not be complete.")
                            .strip());
        }
    }

    private void report(SqlSyntaxException unread) {
        Position position = request.position(unread.offset());
        if (unread.certain()) {
            problems.error(position, unread.getMessage(), (unread.hint().orElse("") + " " + HOW_TO_TURN_OFF).strip());
        } else {
            problems.warning(
                    Topic.OFFLINE_CHECK,
                    position,
                    "This SQL cannot be checked offline. " + unread.getMessage(),
                    "It goes to Teradata as it is written; the local target will refuse it.");
        }
    }

    private Analyzer analyzer(Function<Description, Catalog.Table> which) {
        return new Analyzer(tables.catalog(which), request.database(), mode);
    }

    private RelationName resolve(ObjectName name) {
        return name.qualified(request.database());
    }

    private static List<Name> names(List<Identifier> identifiers) {
        return identifiers.stream().map(Identifier::name).toList();
    }
}
