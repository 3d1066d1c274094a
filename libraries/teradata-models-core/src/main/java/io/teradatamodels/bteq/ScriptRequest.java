package io.teradatamodels.bteq;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One request of a script, with its vars filled in and its databases named as the target names them. */
public final class ScriptRequest {
    /** A field of a USING clause. */
    public record Field(Name name, SqlType type) {}

    private final EditedText sql;
    private final Name database;
    private final List<Field> fields;
    private final List<Statement> statements;
    private final Optional<SqlSyntaxException> unreadable;

    private ScriptRequest(EditedText sql, Name database, List<Field> fields) {
        List<Statement> parsed = List.of();
        Optional<SqlSyntaxException> failure = Optional.empty();
        try {
            parsed = SqlParser.parseRequest(sql.text());
        } catch (SqlSyntaxException unread) {
            failure = Optional.of(unread);
        }
        this.sql = sql;
        this.database = database;
        this.fields = fields;
        this.statements = parsed;
        this.unreadable = failure;
    }

    /** {@code database} is the session's default when the request is sent. */
    static ScriptRequest of(EditedText written, Name database, Function<String, Name> databases) {
        ScriptRequest request = new ScriptRequest(written, database, List.of()).withoutUsing();
        return request.edited(DatabaseNames.edits(request.sql(), request.statements, databases));
    }

    /** JDBC takes no USING clause, so its fields become parameters when the request is sent. */
    private ScriptRequest withoutUsing() {
        if (unreadable.isPresent() && Lexer.tokenize(sql()).get(0).is("USING")) {
            SqlSyntaxException unread = unreadable.get();
            throw new DiagnosticException(
                    position(unread.offset()),
                    "A request with USING must be one that we can parse. " + unread.getMessage(),
                    unread.hint().orElse(""));
        }
        if (statements.isEmpty() || !(statements.get(0) instanceof Statement.Using using)) {
            return this;
        }
        List<Field> declared = using.fields().stream()
                .map(field -> new Field(
                        field.name().name(),
                        field.type()
                                .orElseThrow(() -> new DiagnosticException(
                                        position(field.span().start()), "This field needs a type.", ""))))
                .toList();
        ScriptRequest inner = new ScriptRequest(
                sql.slice(new Span(using.statement().span().start(), sql().length())), database, declared);
        inner.parameters().forEach(inner::field);
        return inner;
    }

    private ScriptRequest edited(List<EditedText.Replaced> edits) {
        return edits.isEmpty() ? this : new ScriptRequest(sql.edit(edits), database, fields);
    }

    /** Without any USING clause. */
    public String sql() {
        return sql.text();
    }

    public Position position(int offset) {
        return sql.position(offset);
    }

    /** The session's default database. */
    public Name database() {
        return database;
    }

    public List<Field> fields() {
        return fields;
    }

    /** None if the parser cannot read the request. */
    public List<Statement> statements() {
        return statements;
    }

    public Optional<SqlSyntaxException> unreadable() {
        return unreadable;
    }

    /** The default database of the request after this one. */
    public Name databaseAfterwards() {
        return statements.stream()
                .filter(Control.Database.class::isInstance)
                .map(use -> ((Control.Database) use).name().name())
                .reduce(database, (earlier, later) -> later);
    }

    /** Each place that names a field, in the order of the text. */
    private List<Expression.NamedParameter> parameters() {
        return fields.isEmpty()
                ? List.of()
                : statements.stream()
                        .flatMap(statement -> statement.findAll(Expression.NamedParameter.class).stream())
                        .sorted(Comparator.comparingInt(
                                parameter -> parameter.span().start()))
                        .toList();
    }

    private int field(Expression.NamedParameter parameter) {
        List<Name> names = fields.stream().map(Field::name).toList();
        String name = parameter.name().text();
        if (!names.contains(new Name(name))) {
            throw new DiagnosticException(
                    position(parameter.span().start()),
                    "The USING clause has no field '" + name + "'.",
                    Suggestions.hint(name, names.stream().map(Name::text).toList(), ""));
        }
        return names.indexOf(new Name(name));
    }

    /** For each question mark of {@link #withQuestionMarks}, the index of its field. */
    public List<Integer> parameterFields() {
        return parameters().stream().map(this::field).toList();
    }

    /** The request with a parameter for each field. A value is sent as text or as a number, so any other type takes a cast. */
    public ScriptRequest withQuestionMarks() {
        return edited(parameters().stream()
                .map(parameter -> {
                    SqlType type = fields.get(field(parameter)).type();
                    boolean sentAsItIs =
                            type.isNumeric() || type == SqlType.Simple.DATE || type instanceof SqlType.Text;
                    return new EditedText.Replaced(parameter.span(), sentAsItIs ? "?" : SqlText.cast("?", type));
                })
                .toList());
    }

    /** The request as it reads other relations in the place of some, as a run with deferral does. */
    public ScriptRequest reading(Map<RelationName, RelationName> standIns) {
        if (standIns.isEmpty()) {
            return this;
        }
        List<EditedText.Replaced> edits = new ArrayList<>();
        for (Statement statement : statements) {
            Set<Span> reads =
                    TableUses.read(statement).stream().map(ObjectName::span).collect(toSet());
            for (TableReference.Table table : statement.findAll(TableReference.Table.class)) {
                RelationName standIn = standIns.get(table.name().qualified(database));
                if (standIn != null && reads.contains(table.name().span())) {
                    String alias = table.alias().isPresent()
                            ? ""
                            : " AS " + table.name().name().name().quoted();
                    edits.add(new EditedText.Replaced(table.name().span(), standIn.quoted() + alias));
                }
            }
            for (Expression.ColumnReference column : statement.findAll(Expression.ColumnReference.class)) {
                List<Identifier> parts = column.parts();
                if (parts.size() == 3
                        && standIns.containsKey(new RelationName(
                                parts.get(0).name(), parts.get(1).name()))) {
                    edits.add(new EditedText.Replaced(
                            new Span(column.span().start(), parts.get(1).span().start()), ""));
                }
            }
        }
        return edited(edits);
    }
}
