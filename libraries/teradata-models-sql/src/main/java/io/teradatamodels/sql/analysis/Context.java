package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.NamedQuery;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Extra;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.TimeQualifier;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What the parts of the analyzer share while they read one statement. */
final class Context {
    /** Reused aliases and shorthands are written out, and a chain of them can double an expression at each step. */
    private static final long MAXIMUM_SIZE = 2_000_000;

    final Analyzer settings;
    final Coercions coercions = new Coercions(this);
    final Map<RelationName, Scope.Named> views = new HashMap<>();
    final Set<RelationName> relations = new LinkedHashSet<>();
    final List<NamedQuery> namedQueries = new ArrayList<>();
    final Map<Span, SqlType> castTypes = new HashMap<>();
    final Map<Span, ColumnUse> columnUses = new HashMap<>();
    final Map<Integer, ComputedItem> computedItems = new HashMap<>();

    /** The views and functions being expanded, innermost last. */
    final Deque<RelationName> expanding = new ArrayDeque<>();

    /** The temporal columns that a star leaves out. */
    final Set<Variable> unlisted = new HashSet<>();

    Name database;
    TransactionMode mode;

    /** Those of the statement or the query being read. */
    List<TimeQualifier> timeQualifiers = List.of();

    private final List<Problem> problems = new ArrayList<>();
    // Callers number their own variables below zero.
    private int ids;
    private long size;

    Context(Analyzer settings) {
        this.settings = settings;
        this.database = settings.defaultDatabase();
        this.mode = settings.mode();
    }

    <T> Analysis<T> finish(T result) {
        return new Analysis<>(
                result,
                namedQueries,
                relations,
                castTypes,
                columnUses,
                computedItems,
                problems.stream().distinct().toList());
    }

    int nextId() {
        return ++ids;
    }

    Variable variable(Name name, Scalar like) {
        return new Variable(nextId(), name, like.type(), like.format(), title(name, like));
    }

    /** A column's title goes with it through a cast, until it gets another name. */
    private static Optional<String> title(Name name, Scalar value) {
        if (value instanceof Scalar.Cast cast) {
            return title(name, cast.operand());
        }
        return value instanceof Variable column && column.name().equals(name) ? column.title() : Optional.empty();
    }

    Variable variable(Catalog.Column column) {
        return new Variable(nextId(), column.name(), stated(column.type()), column.format(), column.title());
    }

    Binding bind(Scalar value) {
        return new Binding(variable(new Name(""), value), value);
    }

    /** A type with the defaults filled in that the session gives it. */
    SqlType stated(SqlType type) {
        return stated(type, mode);
    }

    static SqlType stated(SqlType type, TransactionMode mode) {
        if (!(type instanceof SqlType.Text text)) {
            return type;
        }
        SqlType.Text cased = text.caseRule() == SqlType.CaseRule.UNSTATED ? text.with(mode.caseRule()) : text;
        return cased.characterSet() == SqlType.CharacterSet.UNSTATED ? cased.with(SqlType.CharacterSet.LATIN) : cased;
    }

    SqlType.Text varchar(int length) {
        return SqlType.Text.varchar(length, SqlType.CharacterSet.UNICODE).with(mode.caseRule());
    }

    Scalar text(String value) {
        return new Scalar.Literal(varchar(value.codePointCount(0, value.length())), value);
    }

    RelationName qualify(ObjectName name) {
        return name.qualified(database);
    }

    Catalog.Entry lookUp(ObjectName name) {
        Optional<Catalog.Table> session = name.database().isEmpty()
                ? settings.catalog().volatileTable(name.name().name())
                : Optional.empty();
        return session.isPresent() ? session.get() : settings.catalog().relation(qualify(name));
    }

    /** The value of a procedure's variable. A view or a function that the procedure uses does not see it. */
    Optional<Scalar> valueOf(Name variable) {
        return Optional.ofNullable(settings.variables().get(variable)).filter(value -> expanding.isEmpty());
    }

    /** Runs work under the temporal qualifiers among some clauses. With none there, those of the query around it still hold. */
    <T> T qualified(List<Extra> extras, Supplier<T> work) {
        List<TimeQualifier> before = timeQualifiers;
        List<TimeQualifier> own = TimeQualifier.among(extras);
        TemporalReads.check(this, own);
        timeQualifiers = own.isEmpty() ? before : own;
        T result = work.get();
        timeQualifiers = before;
        return result;
    }

    long size() {
        return size;
    }

    /** Counts the nodes of an expression, and returns false once there are too many. */
    boolean grow(Node where, long nodes) {
        size = Math.min(size + nodes, MAXIMUM_SIZE + 1);
        if (size > MAXIMUM_SIZE
                && problems.stream().noneMatch(problem -> problem.code() == ErrorCode.REQUEST_TOO_COMPLEX)) {
            report(
                    Problem.Kind.DOUBTFUL,
                    where.span().start(),
                    ErrorCode.REQUEST_TOO_COMPLEX,
                    "This statement is too large once its aliases are written out.",
                    "Compute the shared values in a derived table.");
        }
        return size <= MAXIMUM_SIZE;
    }

    Scalar error(Node where, ErrorCode code, String message, String hint) {
        return report(Problem.Kind.CERTAIN, where.span().start(), code, message, hint);
    }

    Scalar typeError(Node where, ErrorCode code, String message, String hint) {
        return report(Problem.Kind.TYPE, where.span().start(), code, message, hint);
    }

    /** For a rule that the manuals state and that some releases may not enforce. */
    Scalar doubt(Node where, ErrorCode code, String message, String hint) {
        return report(Problem.Kind.DOUBTFUL, where.span().start(), code, message, hint);
    }

    /** Runs work that stands beside a clause we cannot follow. What looks wrong there may be that clause's doing. */
    <T> T besideUnread(Supplier<T> work) {
        int before = problems.size();
        T result = work.get();
        problems.subList(before, problems.size()).removeIf(problem -> problem.kind() != Problem.Kind.UNSUPPORTED);
        return result;
    }

    /** Runs work on SQL that Teradata may read in another way than we do, so that what looks wrong there is only doubtful. */
    <T> T onlyDoubting(Supplier<T> work) {
        int before = problems.size();
        T result = work.get();
        problems.subList(before, problems.size())
                .replaceAll(problem -> problem.kind() == Problem.Kind.UNSUPPORTED
                        ? problem
                        : new Problem(
                                Problem.Kind.DOUBTFUL,
                                problem.offset(),
                                problem.code(),
                                problem.message(),
                                problem.hint()));
        return result;
    }

    Scalar unsupported(Node where, String construct) {
        return report(Problem.Kind.UNSUPPORTED, where.span().start(), ErrorCode.NOT_SUPPORTED, construct, "");
    }

    /** Records a problem, and returns a value of no known type to go on with. */
    Scalar report(Problem.Kind kind, int offset, ErrorCode code, String message, String hint) {
        problems.add(new Problem(kind, offset, code, message, hint));
        return unknown(List.of());
    }

    static Scalar unknown(List<Scalar> inputs) {
        return new Scalar.Call("UNKNOWN", inputs, Scalar.UNKNOWN);
    }

    static boolean anyUnknown(List<Scalar> values) {
        for (Scalar value : values) {
            if (value.type().equals(Scalar.UNKNOWN)) {
                return true;
            }
        }
        return false;
    }

    Optional<RoutineKind> routineKind(ObjectName name) {
        return RoutineKind.of(settings.catalog(), qualify(name));
    }
}
