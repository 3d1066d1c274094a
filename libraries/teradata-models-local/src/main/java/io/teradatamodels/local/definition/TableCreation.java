package io.teradatamodels.local.definition;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.database.Locks;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.foreign.ForeignTable;
import io.teradatamodels.local.rows.Identities;
import io.teradatamodels.local.rows.RowChanges;
import io.teradatamodels.local.rows.TableRules;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Definition.CreateTable;
import io.teradatamodels.sql.syntax.Definition.CreateTable.Lifetime;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs CREATE TABLE: from columns, from a query, or as a copy of another table. */
final class TableCreation {
    private final Workspace workspace;
    private final String sql;
    private final Analyzer analyzer;

    TableCreation(Workspace workspace, String sql, Analyzer analyzer) {
        this.analyzer = analyzer;
        this.workspace = workspace;
        this.sql = sql;
    }

    long create(CreateTable create) throws SQLException {
        if (create.lifetime() == Lifetime.FOREIGN) {
            return createForeign(create);
        }
        if (create.options().stream().anyMatch(option -> option.words().equals("QUEUE"))) {
            throw Failure.unsupported("A queue table");
        }
        boolean own = create.lifetime() == Lifetime.VOLATILE;
        failIf(
                own
                        && create.name()
                                .database()
                                .filter(database -> !database.name().equals(workspace.user()))
                                .isPresent(),
                ErrorCode.VOLATILE_TABLE_IN_OTHER_DATABASE,
                "Database name, if specified, must be the login user name for a volatile table.");
        RelationName name =
                own ? workspace.volatileName(create.name().name().name()) : workspace.qualify(create.name());
        workspace.claim(name);
        TableBuilder builder = new TableBuilder(
                workspace, sql, name, "t" + workspace.dictionary().nextNumber());
        Optional<Definition.TableSource> source = create.source();
        failIf(
                create.lifetime() == Lifetime.GLOBAL_TEMPORARY
                        && source.filter(Definition.TableSource::withData).isPresent(),
                ErrorCode.SYNTAX_ERROR,
                "A global temporary table is copied WITH NO DATA.");
        failIf(
                source.isPresent()
                        && !create.findAll(Constraint.ForeignKey.class).isEmpty(),
                ErrorCode.SYNTAX_ERROR,
                "CREATE TABLE AS takes no foreign key. Add it with ALTER TABLE.");
        Optional<Analysis<Command.Rows>> rows =
                source.isPresent() ? Optional.of(analyze(create, source.get())) : Optional.empty();
        Optional<StoredObject> original = rows.filter(
                        analysis -> source.orElseThrow().table().isPresent())
                .flatMap(analysis ->
                        workspace.find(analysis.relations().iterator().next()))
                .filter(object -> object.shape() != null);
        if (original.isPresent()) {
            builder.columns.addAll(original.get().table().columns());
            original.get().table().rules().stream()
                    .filter(rule -> !rule.isForeignKey()
                            && (create.indexes().isEmpty()
                                    || rule.kind() == StoredTable.Rule.Kind.CHECK
                                    || rule.kind() == StoredTable.Rule.Kind.PERIOD))
                    .forEach(builder.rules::add);
        } else if (rows.isPresent()) {
            describe(builder, rows.get().result(), columnsOf(create));
        }
        create.elements().stream()
                .filter(element -> rows.isEmpty() || !(element instanceof TableElement.Column))
                .forEach(builder::add);
        create.indexes().forEach(builder::index);
        failIf(builder.columns.isEmpty(), ErrorCode.SYNTAX_ERROR, "A table needs a column.");

        Optional<StoredTable> copied = original.map(StoredObject::table);
        boolean noPrimaryIndex = lacksPrimaryIndex(create, copied);
        boolean temporal = TemporalDesign.isTemporal(builder.rules);
        checkTemporal(create, temporal);
        boolean set = isSet(create, copied, noPrimaryIndex || temporal);
        StoredTable table = builder.build(create.lifetime(), set, create.preserveRows(), !noPrimaryIndex);
        StoredObject object =
                workspace.create(name, StoredObject.Kind.TABLE, create.span().of(sql), table, List.of());
        if (original.isPresent() && source.orElseThrow().withStatistics()) {
            object = object.with(
                    object.notes().withStatistics(original.get().notes().statistics()));
        }
        workspace.createStorage(table);
        if (table.columns().stream().anyMatch(column -> column.identity() != null)) {
            workspace.transaction().write("CREATE SEQUENCE " + Identities.sequence(table));
        }
        workspace.put(object);
        if (rows.isPresent() && source.orElseThrow().withData()) {
            return fill(object, rows.get());
        }
        new TableRules(workspace, object).checkNew();
        return 0;
    }

    private static void checkTemporal(CreateTable create, boolean temporal) {
        boolean hasSystemTime = create.findAll(TableElement.DerivedPeriod.class).stream()
                .anyMatch(period -> period.name().name().key().equals("system_time"));
        if (hasSystemTime != create.systemVersioned()) {
            throw Failure.unsupported("A system time without system versioning, or the reverse,");
        }
        if (create.source().isPresent()
                && !create.findAll(Attribute.Temporal.class).isEmpty()) {
            throw Failure.unsupported("A temporal column in CREATE TABLE AS");
        }
        failIf(
                temporal
                        && create.findAll(IndexClause.Index.class).stream()
                                .anyMatch(index -> index.unique() && index.kind() == IndexClause.Index.Kind.PRIMARY),
                ErrorCode.SYNTAX_ERROR,
                "A temporal table cannot have a unique primary index.");
    }

    /** A copy that names no index is indexed as the table that it copies. */
    private static boolean lacksPrimaryIndex(CreateTable create, Optional<StoredTable> copied) {
        if (create.indexes().isEmpty()) {
            return copied.isPresent()
                    && copied.get().rules(StoredTable.Rule.Kind.PRIMARY_INDEX).isEmpty();
        }
        return create.indexes().stream()
                .anyMatch(clause -> clause instanceof IndexClause.NoPrimaryIndex
                        || (clause instanceof IndexClause.Partitioning partitioning && partitioning.byColumn()));
    }

    /** Unless the statement says, a copy is as the table that it copies, and a new table is SET in Teradata mode. */
    private boolean isSet(CreateTable create, Optional<StoredTable> copied, boolean mayRepeatRows) {
        if (create.duplicates() != CreateTable.Duplicates.UNSTATED) {
            return create.duplicates() == CreateTable.Duplicates.SET;
        }
        return !mayRepeatRows && copied.map(StoredTable::set).orElse(workspace.mode() == TransactionMode.TERA);
    }

    private long createForeign(CreateTable create) throws SQLException {
        RelationName name = workspace.qualify(create.name());
        workspace.claim(name);
        TableBuilder builder = new TableBuilder(
                workspace, sql, name, "t" + workspace.dictionary().nextNumber());
        new ForeignTable(create, workspace.locations())
                .columns()
                .forEach(
                        column -> builder.columns.add(builder.plain(new Catalog.Column(column.name(), column.type()))));
        StoredTable table = builder.build(Lifetime.FOREIGN, false, true, false);
        // Kept so that a session with no locations of its own can read the table.
        List<StoredTable.Rule> folders = workspace.locations().entrySet().stream()
                .map(folder -> new StoredTable.Rule(
                        StoredTable.Rule.Kind.FOLDER,
                        new Name(folder.getKey()),
                        false,
                        List.of(),
                        folder.getValue().toString(),
                        List.of()))
                .toList();
        workspace.put(workspace.create(
                name, StoredObject.Kind.TABLE, create.span().of(sql), table.with(table.columns(), folders), List.of()));
        return 0;
    }

    private static List<TableElement.Column> columnsOf(CreateTable create) {
        return create.elements().stream()
                .filter(TableElement.Column.class::isInstance)
                .map(TableElement.Column.class::cast)
                .toList();
    }

    private Analysis<Command.Rows> analyze(CreateTable create, Definition.TableSource source) throws SQLException {
        Query query = source.query()
                .orElseGet(() ->
                        SqlParser.parseQuery("NONSEQUENCED VALIDTIME AND NONSEQUENCED TRANSACTIONTIME SELECT * FROM "
                                + source.table().orElseThrow().span().of(sql)));
        List<Identifier> names =
                columnsOf(create).stream().map(TableElement.Column::name).toList();
        return workspace.analyze(
                () -> analyzer.definition(query, names), found -> Workspace.locks(found.relations(), Locks.Mode.READ));
    }

    /** A query gives its columns their types, formats and titles, and nothing else. */
    private static void describe(TableBuilder builder, Command.Rows rows, List<TableElement.Column> written) {
        for (Variable variable : rows.variables()) {
            Column column = builder.plain(
                    new Catalog.Column(variable.name(), variable.type(), variable.format(), variable.title()));
            if (!written.isEmpty()) {
                TableElement.Column own = written.get(builder.columns.size());
                failIf(
                        own.type().isPresent(),
                        ErrorCode.SYNTAX_ERROR,
                        "CREATE TABLE AS takes its types from the query. Cast there.");
                column = builder.with(column, column.type(), own.attributes());
            }
            builder.columns.add(column);
        }
    }

    private long fill(StoredObject object, Analysis<Command.Rows> analysis) throws SQLException {
        List<Column> columns = object.table().columns();
        List<Command.Assignment> values = IntStream.range(0, columns.size())
                .mapToObj(i -> new Command.Assignment(
                        columns.get(i).name(),
                        Optional.of(analysis.result().fields().get(i).variable())))
                .toList();
        return new RowChanges(workspace, new Translator(workspace.surroundings()), analysis.namedQueries())
                .insert(
                        object,
                        new Command.Insert(object.name(), analysis.result().plan(), values, false));
    }
}
