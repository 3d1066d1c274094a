package io.teradatamodels.warehouse;

import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Optional;

/** A table as SHOW TABLE gives it. That is SQL, and holds what the views of DBC leave out or respell. */
public record ShownTable(String text, Definition.CreateTable definition) {
    /** Gives nothing if our parser cannot read the text. */
    public static Optional<ShownTable> read(Session session, RelationName table) {
        return parse(String.join("", session.list("SHOW TABLE " + table.quoted(), row -> row.getString(1))));
    }

    public static Optional<ShownTable> parse(String text) {
        try {
            return SqlParser.parseRequest(text).stream()
                    .findFirst()
                    .filter(Definition.CreateTable.class::isInstance)
                    .map(create -> new ShownTable(text, (Definition.CreateTable) create));
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }

    /** A table of one column or constraint, as a config or an ALTER TABLE writes it. */
    public static Optional<ShownTable> ofElement(String element) {
        return parse("CREATE TABLE t (" + element + "\n)");
    }

    /** The columns that are NOT NULL. */
    public List<Name> required() {
        return definition.findAll(TableElement.Column.class).stream()
                .filter(column ->
                        column.findAll(Attribute.Nullability.class).stream().anyMatch(stated -> !stated.nullable()))
                .map(column -> column.name().name())
                .toList();
    }

    /** The columns of each PRIMARY KEY and UNIQUE constraint. */
    public List<List<Name>> uniqueKeys() {
        return definition.findAll(Constraint.Unique.class).stream()
                .map(key -> key.columns().stream().map(Identifier::name).toList())
                .toList();
    }

    public <T extends Attribute> Optional<T> attribute(Name column, Class<T> kind) {
        return definition.elements().stream()
                .filter(element -> element instanceof TableElement.Column own
                        && own.name().name().equals(column))
                .flatMap(element -> element.findAll(kind).stream())
                .findFirst();
    }

    /** Whether the table keeps rows of other times, which a plain query does not see. */
    public boolean isTemporal() {
        return definition.systemVersioned()
                || !definition.findAll(Attribute.Temporal.class).isEmpty();
    }

    public boolean hasIdentity() {
        return !definition.findAll(Attribute.Identity.class).isEmpty();
    }

    /** The tables that its foreign keys refer to. */
    public List<RelationName> parents(Name ownDatabase) {
        return definition.findAll(Constraint.ForeignKey.class).stream()
                .map(key -> key.parent().qualified(ownDatabase))
                .toList();
    }

    public String sql(Node part) {
        return part.span().of(text);
    }

    Optional<String> defaultValue(Name column) {
        return attribute(column, Attribute.Default.class)
                .flatMap(Attribute.Default::value)
                .map(this::sql);
    }
}
