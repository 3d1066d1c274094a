package io.teradatamodels.local.definition;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.local.rows.Identities;
import io.teradatamodels.local.rows.RowChanges;
import io.teradatamodels.local.rows.TableRules;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.Numbers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs ALTER TABLE, CREATE INDEX and DROP INDEX on one table. */
final class TableAlteration {
    private final Workspace workspace;
    private final StoredObject object;
    private final StoredTable before;
    private final TableBuilder builder;

    TableAlteration(Workspace workspace, String sql, StoredObject object) {
        failIf(
                object.shape() == null,
                ErrorCode.NOT_A_TABLE,
                "'" + object.name().name() + "' is not a table.");
        this.workspace = workspace;
        this.object = object;
        this.before = object.table();
        this.builder = new TableBuilder(workspace, sql, object.name(), before.storage());
        builder.columns.addAll(before.columns());
        builder.rules.addAll(before.rules());
    }

    void alter(Definition.AlterTable alter) throws SQLException {
        failIf(
                before.lifetime() == Definition.CreateTable.Lifetime.VOLATILE,
                ErrorCode.VOLATILE_TABLE_NOT_ALTERABLE,
                "A volatile table cannot be altered.");
        for (Definition.Alteration alteration : alter.alterations()) {
            if (alteration instanceof Definition.Add add) {
                if (!add.findAll(Attribute.Temporal.class).isEmpty()
                        || add.element() instanceof TableElement.DerivedPeriod) {
                    throw Failure.unsupported("Adding a period to a table with ALTER TABLE");
                }
                if (add.element() instanceof TableElement.Column column
                        && before.column(column.name().name()).isPresent()) {
                    change(before.require(column.name().name()), column);
                } else {
                    builder.add(add.element());
                }
                failIf(builder.declaresIdentity(), ErrorCode.ILLEGAL_IDENTITY, "ALTER TABLE cannot add an identity.");
            } else if (alteration instanceof Definition.DropIdentity drop) {
                dropIdentity(before.require(drop.column().name()));
            } else if (alteration instanceof Definition.DropColumn drop) {
                Column column = free(drop.column().name(), ErrorCode.CANNOT_DROP_COLUMN);
                failIf(
                        object.notes().statistics().stream()
                                .anyMatch(statistic -> statistic.columns().contains(column.name())),
                        ErrorCode.COLUMN_HAS_STATISTICS,
                        "Column " + column.name() + " has statistics and cannot be dropped.");
                builder.columns.remove(column);
                failIf(builder.columns.isEmpty(), ErrorCode.SYNTAX_ERROR, "A table needs a column.");
            } else if (alteration instanceof Definition.DropConstraint drop) {
                failIf(
                        !builder.rules.removeIf(
                                rule -> rule.name().equals(drop.name().name())),
                        ErrorCode.NO_SUCH_CONSTRAINT,
                        "The constraint " + drop.name().text() + " does not exist.");
            } else if (alteration instanceof Definition.RenameColumn rename) {
                Column old = free(rename.from().name(), ErrorCode.CANNOT_ALTER_COLUMN);
                builder.columns.set(
                        builder.columns.indexOf(old), old.named(rename.to().name()));
            } else {
                throw Failure.unsupported("ALTER TABLE " + ((Definition.OtherAlteration) alteration).kind());
            }
        }
        finish();
    }

    void createIndexes(List<IndexClause.Index> indexes) throws SQLException {
        indexes.forEach(builder::index);
        finish();
    }

    void dropIndex(Definition.DropIndex drop) throws SQLException {
        failIf(
                !builder.rules.removeIf(rule -> rule.kind() == Rule.Kind.SECONDARY_INDEX
                        && drop.name()
                                .map(name -> rule.name().equals(name.name()))
                                .orElse(rule.columns().equals(TableBuilder.names(drop.columns())))),
                ErrorCode.NO_SUCH_INDEX,
                "The specified index does not exist.");
        finish();
    }

    private void dropIdentity(Column old) throws SQLException {
        failIf(
                old.identity() == null,
                ErrorCode.ILLEGAL_IDENTITY,
                "Column " + old.name() + " is not an identity column.");
        Column plain = old.withoutIdentity();
        builder.columns.replaceAll(column -> column.equals(old) ? plain : column);
        workspace.transaction().write("DROP SEQUENCE " + Identities.sequence(before));
    }

    /** A column that no index or constraint holds. */
    private Column free(Name name, ErrorCode code) {
        Column column = before.require(name);
        failIf(
                builder.rules.stream().anyMatch(rule -> rule.columns().contains(name))
                        || !builder.columns.contains(column),
                code,
                "Column " + name + " is in an index or a constraint, and cannot be changed in this way.");
        return column;
    }

    private void change(Column old, TableElement.Column written) {
        SqlType type = written.type()
                .map(given ->
                        builder.plain(new Catalog.Column(old.name(), given)).type())
                .orElse(old.type());
        if (!type.equals(old.type())) {
            failIf(
                    !widensInPlace(old.type(), type)
                            || before.rules().stream()
                                    .anyMatch(rule ->
                                            rule.isIndex() && rule.columns().contains(old.name())),
                    ErrorCode.CANNOT_ALTER_COLUMN,
                    "Cannot alter the specified attribute(s) for " + old.name() + ".");
        }
        builder.columns.replaceAll(
                column -> column.name().equals(old.name()) ? builder.with(old, type, written.attributes()) : column);
    }

    private static boolean widensInPlace(SqlType from, SqlType to) {
        if (from instanceof SqlType.Text old && to instanceof SqlType.Text wanted) {
            return old.kind() != SqlType.Text.Kind.CHAR
                    && wanted.length() >= old.length()
                    && wanted.equals(new SqlType.Text(old.kind(), wanted.length(), old.characterSet(), old.caseRule()));
        }
        if (from instanceof SqlType.Bytes old && to instanceof SqlType.Bytes wanted) {
            return old.kind() != SqlType.Bytes.Kind.BYTE
                    && wanted.kind() == old.kind()
                    && wanted.length() >= old.length();
        }
        if (from instanceof SqlType.Decimal old && to instanceof SqlType.Decimal wanted) {
            return old.scale() == wanted.scale()
                    && old.bytes() == wanted.bytes()
                    && wanted.precision() >= old.precision();
        }
        return from instanceof SqlType.Number
                && to instanceof SqlType.Number
                && Numbers.digits(to).scale() >= Numbers.digits(from).scale()
                && Numbers.wholeDigits(to) >= Numbers.wholeDigits(from);
    }

    private void finish() throws SQLException {
        StoredTable after = builder.build(before.lifetime(), before.set(), before.preserveRows(), false);
        if (!layout(after).equals(layout(before))) {
            copyRows(after);
        }
        for (Column column : after.columns()) {
            failIf(
                    !column.nullable() && rowsWhere(column.storage() + " IS NULL"),
                    ErrorCode.NULL_IN_NOT_NULL_COLUMN,
                    "Column " + column.name() + " holds nulls.");
        }
        new TableRules(workspace, object.with(after)).checkRows();
        workspace.put(object.with(after));
    }

    /** The rows are copied, and the table not altered, because DuckDB restricts what may follow an ALTER in its transaction. */
    private void copyRows(StoredTable after) throws SQLException {
        RowChanges changes = new RowChanges(workspace, new Translator(workspace.surroundings()), List.of());
        List<String> values = new ArrayList<>();
        for (Column column : after.columns()) {
            boolean kept =
                    before.columns().stream().anyMatch(old -> old.storage().equals(column.storage()));
            failIf(
                    !kept && !column.nullable() && column.defaultValue() == null && rowsWhere("TRUE"),
                    ErrorCode.NEW_COLUMN_NEEDS_DEFAULT,
                    "Column " + column.name() + " is NOT NULL and has no default.");
            String value = kept ? column.storage() : changes.stored(after, column, Optional.empty(), false);
            values.add("CAST(%s AS %s) AS %s".formatted(value, Storage.type(column.type()), column.storage()));
        }
        workspace
                .transaction()
                .write("CREATE OR REPLACE TABLE %s AS SELECT %s FROM %s"
                        .formatted(after.storage(), String.join(", ", values), before.storage()));
    }

    private boolean rowsWhere(String condition) throws SQLException {
        return workspace.transaction().number("SELECT count(*) FROM " + before.storage() + " WHERE " + condition) > 0;
    }

    private static List<String> layout(StoredTable table) {
        return table.columns().stream()
                .map(column -> column.storage() + Storage.type(column.type()))
                .toList();
    }
}
