package io.teradatamodels.migrate.batch.step;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.procedure.ProcedureParser;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** One statement of a script, with what the commands around it did about its result. */
public final class ScriptStep {
    /** The script stopped, with this status, if the statement's count of rows met the threshold. */
    public record Check(Position position, String threshold, String status) {
        /** A request that fails has the count 0, so such a check stops at errors too. */
        public boolean stopsAtNoRows() {
            return threshold.matches("= 0|<= \\d+|< [1-9]\\d*");
        }
    }

    /** What the commands after a statement did about its result. */
    public record Handling(List<Check> checks, List<ScriptStep> onError, boolean stopsOnError) {
        static final Handling NONE = new Handling(List.of(), List.of(), false);

        Handling checking(Check check) {
            return new Handling(Stream.concat(checks.stream(), Stream.of(check)).toList(), onError, stopsOnError);
        }

        /** With no steps, what already runs on an error stays. */
        Handling runningOnError(List<ScriptStep> steps) {
            return steps.isEmpty() ? this : new Handling(checks, steps, stopsOnError);
        }

        public Handling stopping(boolean stops) {
            return new Handling(checks, onError, stops);
        }
    }

    public final ScriptAction.Request request;
    /** Absent if the parser cannot read the request. */
    public final Optional<Statement> statement;

    public final Position position;

    /** The comments above it. */
    public final String comments;

    public final Handling handling;

    /** Statements with the same number commit together. */
    public final int transaction;

    private final Function<ObjectName, ScriptTable> tables;

    private ScriptStep(
            ScriptAction.Request request,
            Optional<Statement> statement,
            Position position,
            String comments,
            Function<ObjectName, ScriptTable> tables,
            Handling handling,
            int transaction) {
        this.request = request;
        this.statement = statement;
        this.position = position;
        this.comments = comments;
        this.tables = tables;
        this.handling = handling;
        this.transaction = transaction;
    }

    /** The statements of a request. {@code volatiles} are the script's volatile tables. */
    static List<ScriptStep> of(ScriptAction.Request request, Map<Name, ScriptTable> volatiles, ScriptVariables vars) {
        Function<ObjectName, ScriptTable> tables = name -> resolve(name, request.database(), volatiles, vars);
        Optional<List<Statement>> statements = parse(request.sql());
        if (statements.isEmpty()) {
            return List.of(new ScriptStep(
                    request, Optional.empty(), request.position(), request.comments(), tables, Handling.NONE, 0));
        }
        List<ScriptStep> steps = new ArrayList<>();
        int previousEnd = 0;
        for (Statement statement : statements.get()) {
            int start = statement.span().start();
            String comments = steps.isEmpty()
                    ? request.comments()
                    : commentsIn(request.sql().substring(previousEnd, start));
            Position position = request.position().advance(request.sql(), start);
            steps.add(new ScriptStep(request, Optional.of(statement), position, comments, tables, Handling.NONE, 0));
            previousEnd = statement.span().end();
        }
        return List.copyOf(steps);
    }

    private static ScriptTable resolve(
            ObjectName name, String defaultDatabase, Map<Name, ScriptTable> volatiles, ScriptVariables vars) {
        ScriptTable volatileTable = volatiles.get(name.name().name());
        if (name.database().isEmpty() && volatileTable != null) {
            return volatileTable;
        }
        return ScriptTable.of(
                name.database().map(Identifier::text).orElse(defaultDatabase),
                name.name().text(),
                vars);
    }

    /** The text between two statements of one request, without the semicolon that parts them. */
    private static String commentsIn(String between) {
        String text = between.strip();
        String comments = (text.startsWith(";") ? text.substring(1) : Strings.CS.removeEnd(text, ";")).strip();
        return comments.isEmpty() ? "" : comments + "\n";
    }

    public ScriptStep with(Handling other) {
        return new ScriptStep(request, statement, position, comments, tables, other, transaction);
    }

    public ScriptStep inTransaction(int number) {
        return new ScriptStep(request, statement, position, comments, tables, handling, number);
    }

    public List<Check> checks() {
        return handling.checks();
    }

    /** Whether it runs for each row of a file. */
    public boolean readsFile() {
        return request.feed().isPresent();
    }

    /** Whether its request stands under an export. */
    public boolean writesFile() {
        return request.sink().isPresent();
    }

    /** Whether it is a CREATE TABLE that lists its columns, rather than copying a table or a query. */
    boolean createsEmptyTable() {
        return as(Definition.CreateTable.class)
                .filter(create -> create.source().isEmpty())
                .isPresent();
    }

    public boolean changesRows() {
        return fills() || is(Modification.class);
    }

    public static Optional<List<Statement>> parse(String sql) {
        try {
            return Optional.of(SqlParser.parseRequest(sql));
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }

    public Span span() {
        return statement.map(Statement::span).orElse(new Span(0, request.sql().length()));
    }

    public String text(Node node) {
        return node.span().of(request.sql());
    }

    /** The statement inside any LOCKING. */
    public <T> Optional<T> as(Class<T> type) {
        return statement
                .flatMap(outer -> outer instanceof Statement.Locking locking ? locking.statement() : Optional.of(outer))
                .filter(type::isInstance)
                .map(type::cast);
    }

    public boolean is(Class<?> type) {
        return as(type).isPresent();
    }

    public ScriptTable table(ObjectName name) {
        return tables.apply(name);
    }

    /** The table that it creates, changes or describes. */
    public Optional<ScriptTable> target() {
        return as(Statement.class).flatMap(ScriptStep::subject).map(tables);
    }

    /** Whether it only grants on its table, comments on it or collects its statistics. */
    public boolean isUpkeep() {
        return is(Definition.Statistics.class) || is(Definition.Grant.class) || is(Definition.Comment.class);
    }

    /** Whether it puts rows into its table from other tables or from a file, or makes a view. */
    public boolean fills() {
        if (readsFile() || is(Definition.CreateView.class) || is(Definition.Rename.class) || createsWithData()) {
            return true;
        }
        return changesRowsFromQuery() && !target().orElseThrow().isNamedForControl();
    }

    private boolean createsWithData() {
        return as(Definition.CreateTable.class)
                .flatMap(Definition.CreateTable::source)
                .filter(Definition.TableSource::withData)
                .isPresent();
    }

    private boolean changesRowsFromQuery() {
        boolean joinedUpdate = as(Modification.Update.class)
                .filter(update -> !update.from().isEmpty())
                .isPresent();
        return joinedUpdate || is(Modification.InsertSelect.class) || is(Modification.Merge.class);
    }

    /** The other tables that it names, and its own if it also selects from that. */
    public Set<ScriptTable> reads() {
        return statement.stream()
                .flatMap(whole -> Stream.concat(
                        read(whole).stream().map(TableReference.Table::name),
                        whole.findAll(Definition.TableSource.class).stream()
                                .flatMap(source -> source.table().stream())))
                .map(tables)
                .filter(table -> !table.isSystem())
                .collect(toCollection(LinkedHashSet::new));
    }

    /** The tables that a part of the statement selects from, leaving out the queries of a WITH. */
    public List<TableReference.Table> read(Node node) {
        Set<Name> common = content().stream()
                .flatMap(whole -> whole.findAll(Query.CommonTable.class).stream())
                .map(table -> table.name().name())
                .collect(toSet());
        return node.findAll(TableReference.Table.class).stream()
                .filter(table -> table.name().database().isPresent()
                        || !common.contains(table.name().name().name()))
                .toList();
    }

    /** The procedure, function or macro that it defines. */
    public Optional<ScriptTable> routine() {
        return as(Definition.Routine.class).map(routine -> table(routine.name()));
    }

    /** The statement, or the body of the procedure that it defines, if the parser can read that. */
    public Optional<Node> content() {
        try {
            return statement.map(whole -> whole instanceof Definition.CreateProcedure procedure
                    ? ProcedureParser.parse(request.sql(), procedure)
                    : whole);
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }

    /** Each place that names a table, other than a volatile one of a routine's own. */
    public List<ObjectName> names() {
        return content().map(this::names).orElse(List.of());
    }

    private List<ObjectName> names(Node whole) {
        Set<Name> own = whole.findAll(Definition.CreateTable.class).stream()
                .filter(create ->
                        is(Definition.Routine.class) && create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE)
                .map(create -> create.name().name().name())
                .collect(toSet());
        return Stream.of(
                        read(whole).stream().map(TableReference.Table::name),
                        whole.findAll(Statement.class).stream().flatMap(inner -> subject(inner).stream()),
                        whole.findAll(Definition.TableSource.class).stream().flatMap(source -> source.table().stream()),
                        whole.findAll(Definition.Rename.class).stream().map(Definition.Rename::from),
                        whole.findAll(Constraint.ForeignKey.class).stream().map(Constraint.ForeignKey::parent),
                        whole.findAll(Statement.Lock.class).stream()
                                .filter(lock -> !lock.database())
                                .flatMap(lock -> lock.target().stream()))
                .flatMap(Function.identity())
                .filter(name -> !table(name).isSystem()
                        && (name.database().isPresent()
                                || !own.contains(name.name().name())))
                .distinct()
                .toList();
    }

    private static Optional<ObjectName> subject(Statement statement) {
        if (statement instanceof Modification change) {
            return Optional.of(Access.target(change));
        } else if (statement instanceof Definition.CreateTable create) {
            return Optional.of(create.name());
        } else if (statement instanceof Definition.CreateView create) {
            return Optional.of(create.name());
        } else if (statement instanceof Definition.Drop drop) {
            return Optional.of(drop.name()).filter(name -> isRelation(drop.kind()));
        } else if (statement instanceof Definition.Rename rename) {
            return Optional.of(rename.to()).filter(name -> isRelation(rename.kind()));
        } else if (statement instanceof Definition.AlterTable alter) {
            return Optional.of(alter.name());
        } else if (statement instanceof Definition.CreateIndex index) {
            return Optional.of(index.table());
        } else if (statement instanceof Definition.DropIndex index) {
            return Optional.of(index.table());
        } else if (statement instanceof Definition.Statistics statistics) {
            return Optional.of(statistics.table());
        } else if (statement instanceof Definition.Grant grant) {
            // As in Teradata, a name of one part is a database's.
            return grant.object()
                    .filter(name -> grant.kind()
                            .map(ScriptStep::isRelation)
                            .orElse(name.database().isPresent()));
        } else if (statement instanceof Definition.Comment comment) {
            return commentedTable(comment);
        }
        return Optional.empty();
    }

    private static Optional<ObjectName> commentedTable(Definition.Comment comment) {
        boolean onColumn = comment.kind().equals(Optional.of(Definition.ObjectKind.COLUMN));
        if (!onColumn && comment.kind().filter(ScriptStep::isRelation).isEmpty()) {
            return Optional.empty();
        }
        List<Identifier> parts =
                onColumn ? comment.name().subList(0, comment.name().size() - 1) : comment.name();
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        Identifier first = parts.get(0);
        Identifier last = parts.get(parts.size() - 1);
        Optional<Identifier> database = parts.size() > 1 ? Optional.of(first) : Optional.empty();
        return Optional.of(new ObjectName(first.span().through(last.span()), database, last));
    }

    private static boolean isRelation(Definition.ObjectKind kind) {
        return kind == Definition.ObjectKind.TABLE || kind == Definition.ObjectKind.VIEW;
    }

    /** A node's span leaves out the parentheses around its first and last operands. This one includes them. */
    public Span balancedSpan(Node node) {
        int depth = 0;
        int lowest = 0;
        for (Token token : Lexer.tokenize(text(node))) {
            depth += SqlTokens.nesting(token);
            lowest = Math.min(lowest, depth);
        }
        int start = node.span().start();
        int end = node.span().end();
        for (int unopened = -lowest; unopened > 0; unopened--) {
            start = request.sql().lastIndexOf('(', start - 1);
        }
        for (int unclosed = depth - lowest; unclosed > 0; unclosed--) {
            end = request.sql().indexOf(')', end) + 1;
        }
        return new Span(start, end);
    }

    /** The letters that it starts with, in upper case. */
    public String verb() {
        String sql = request.sql().substring(span().start()).stripLeading();
        int letters = (int) sql.chars()
                .takeWhile(character -> CharUtils.isAsciiAlpha((char) character))
                .count();
        return sql.substring(0, letters).toUpperCase(Locale.ROOT);
    }

    /**
     * Two steps are equal if they are the same statement of the same request, whatever has been learnt of them since.
     */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScriptStep step && position.equals(step.position) && request.equals(step.request);
    }

    @Override
    public int hashCode() {
        return position.hashCode();
    }

    /** Its verb and its table, for the report. It shows no value, since a value might be a secret. */
    @Override
    public String toString() {
        return (verb() + " " + target().map(ScriptTable::toString).orElse("")).strip();
    }
}
