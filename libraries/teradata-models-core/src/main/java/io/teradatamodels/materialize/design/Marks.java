package io.teradatamodels.materialize.design;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.spec.Renames;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.ShownTable;
import java.util.List;
import java.util.stream.Stream;

/** The short digests by which the ledger knows a table's indexes and constraints. That of a CHECK or a foreign key is {@link RowRule#digest}. */
public final class Marks {
    private static final int LENGTH = 12;

    private Marks() {}

    public static String notNull(Name column) {
        return of("NOT NULL " + column.key());
    }

    /** Under each name that the column has had. It may have been renamed in place since the ledger was written. */
    public static List<String> notNull(Name column, Renames renames) {
        return Stream.concat(Stream.of(column), renames.columns().keySet().stream())
                .filter(name -> renames.present(name).equals(renames.present(column)))
                .map(Marks::notNull)
                .toList();
    }

    /** The same for a PRIMARY KEY, a UNIQUE constraint and a unique index, which a server's dictionary does not always tell apart. */
    public static String index(boolean unique, List<Name> columns) {
        return of((unique ? "UNIQUE " : "INDEX ")
                + columns.stream().map(Name::key).sorted().toList());
    }

    static String index(IndexClause.Index index) {
        return index(
                index.unique(), index.columns().stream().map(Identifier::name).toList());
    }

    /** Those of all the constraints in a definition. */
    static Stream<String> of(ShownTable table) {
        return Stream.of(
                        RowRule.of(table).stream().flatMap(rule -> rule.marks().stream()),
                        table.uniqueKeys().stream().map(columns -> index(true, columns)),
                        table.required().stream().map(Marks::notNull))
                .flatMap(marks -> marks);
    }

    static String of(String essence) {
        return Checksums.of(essence).substring(0, LENGTH);
    }

    /** Those of what some statements ALTER TABLE and CREATE INDEX add. */
    static Stream<String> addedBy(String sql) {
        return SqlParser.parseRequest(sql).stream()
                .flatMap(statement -> Stream.concat(
                        statement.findAll(IndexClause.Index.class).stream().map(Marks::index),
                        statement.findAll(Definition.Add.class).stream()
                                .flatMap(add -> ShownTable.ofElement(
                                        add.element().span().of(sql))
                                        .stream())
                                .flatMap(Marks::of)));
    }
}
