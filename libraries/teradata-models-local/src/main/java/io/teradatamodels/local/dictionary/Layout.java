package io.teradatamodels.local.dictionary;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.AbstractList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The columns of a listing, each with the way to get its value from the thing that a row is about. */
public final class Layout<T> {
    /** A boolean is shown as Y or N. */
    public interface Getter<T> {
        @Nullable
        Object get(T subject);
    }

    private record Field<T>(Catalog.Column column, Getter<T> getter) {}

    private static final SqlType.Text NAME =
            text(SqlType.Text.varchar(Name.MAXIMUM_LENGTH, SqlType.CharacterSet.UNICODE));
    private static final SqlType.Text SHORT_NAME =
            new SqlType.Text(SqlType.Text.Kind.CHAR, 30, NAME.characterSet(), NAME.caseRule());

    private final List<Field<T>> fields;

    public Layout() {
        this(List.of());
    }

    private Layout(List<Field<T>> fields) {
        this.fields = fields;
    }

    /** Adds a column, such as {@code "Max Length" INTEGER}. One with no type holds a name. */
    public Layout<T> with(String definition, Getter<T> getter) {
        Token name = Lexer.tokenize(definition).get(0);
        String written = definition.substring(name.span().end());
        SqlType type = written.isEmpty() ? NAME : SqlParser.parseDataType(written);
        Catalog.Column column =
                new Catalog.Column(new Name(name.text()), type instanceof SqlType.Text text ? text(text) : type);
        return new Layout<>(Stream.concat(fields.stream(), Stream.of(new Field<>(column, getter)))
                .toList());
    }

    /** Adds columns that a server has and that here are always NULL. */
    public Layout<T> withEmpty(String... definitions) {
        Layout<T> layout = this;
        for (String definition : definitions) {
            layout = layout.with(definition, subject -> null);
        }
        return layout;
    }

    /** This layout with each name as a CHAR(30), as in DBC's older views. */
    Layout<T> withShortNames() {
        return new Layout<>(fields.stream()
                .map(field -> field.column().type().equals(NAME)
                        ? new Field<>(new Catalog.Column(field.column().name(), SHORT_NAME), field.getter())
                        : field)
                .toList());
    }

    List<Catalog.Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    public Listing list(Stream<T> subjects) {
        return new Listing(columns(), subjects.map(this::row).toList());
    }

    /** A value is worked out when it is read, since a query reads few of a view's columns. */
    private List<@Nullable String> row(T subject) {
        return new AbstractList<@Nullable String>() {
            @Override
            public @Nullable String get(int column) {
                Field<T> field = fields.get(column);
                Object value = field.getter().get(subject);
                return value == null ? null : stored(value, field.column().type());
            }

            @Override
            public int size() {
                return fields.size();
            }
        };
    }

    private static String stored(Object value, SqlType type) {
        String shown = value instanceof Boolean flag ? yesOrNo(flag) : value.toString();
        if (!(type instanceof SqlType.Text text)) {
            return shown;
        }
        String fitted = StringUtils.left(shown, text.length());
        return text.kind() == SqlType.Text.Kind.CHAR ? StringUtils.rightPad(fitted, text.length()) : fitted;
    }

    private static SqlType.Text text(SqlType.Text written) {
        return written.with(SqlType.CharacterSet.UNICODE).with(SqlType.CaseRule.NOT_CASESPECIFIC);
    }

    private static String yesOrNo(boolean flag) {
        return flag ? "Y" : "N";
    }
}
