package io.teradatamodels.sql.analysis;

import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.function.Functions;
import io.teradatamodels.sql.function.SqlFunction;
import io.teradatamodels.sql.function.UnknownFunctions;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Expression.FunctionCall;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.CommonTypes;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves a call: to a site's own function, an aggregate, one of the {@link Shorthands} or one of the {@link Functions}. */
final class CallAnalyzer {

    private static final Set<Name> SYSTEM_DATABASES =
            Set.of(new Name("TD_SYSFNLIB"), new Name("SYSLIB"), new Name("GLOBAL_FUNCTIONS"));

    private static final String STAND_IN =
            "If your site has it, put a stand-in in src/test/functions to run it locally.";

    private final ExpressionAnalyzer expressions;
    private final Context context;
    private final SignatureCheck signatures;

    CallAnalyzer(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.context = expressions.context;
        this.signatures = new SignatureCheck(context);
    }

    Scalar call(FunctionCall call) {
        Scalar value = resolve(call);
        return call.returns()
                .map(type -> returned(call, value, context.stated(type)))
                .orElse(value);
    }

    /** RETURNS may size a result. Another kind of type makes the function itself work otherwise. */
    private Scalar returned(FunctionCall call, Scalar value, SqlType type) {
        if (value.type().equals(Scalar.UNKNOWN)
                || CommonTypes.wider(value.type(), type).isPresent()) {
            return context.coercions.implicit(call, value, type);
        }
        return context.unsupported(call, call.name().text() + " with RETURNS " + type.brief());
    }

    static String nameOf(FunctionCall call) {
        return call.name().name().text().toUpperCase(Locale.ROOT);
    }

    private Scalar resolve(FunctionCall call) {
        Optional<Scalar> target = call.name()
                .database()
                .flatMap(owner -> expressions
                        .columns
                        .known(owner)
                        .or(() -> context.valueOf(owner.name()).filter(value -> value.type() instanceof SqlType.Json)));
        if (target.isPresent()) {
            return method(call, target.get(), call.name().name(), call.arguments());
        }
        Optional<Catalog.UserFunction> own = userFunction(call.name());
        return own.isPresent() ? expand(call, own.get()) : builtIn(call);
    }

    /** Teradata looks for a name without a database in the default database, and then in SYSLIB. */
    private Optional<Catalog.UserFunction> userFunction(ObjectName name) {
        Catalog catalog = context.settings.catalog();
        Optional<Catalog.UserFunction> found = catalog.function(context.qualify(name));
        if (found.isPresent() || name.database().isPresent()) {
            return found;
        }
        return catalog.function(new RelationName(new Name("SYSLIB"), name.name().name()));
    }

    /** Whether we know of a function by this name, even if we cannot compute it. */
    boolean isFunction(ObjectName name) {
        if (userFunction(name).isPresent()) {
            return true;
        }
        if (name.database().isPresent()) {
            return SYSTEM_DATABASES.contains(name.database().get().name());
        }
        String word = name.name().text().toUpperCase(Locale.ROOT);
        return Functions.callable(word).isPresent()
                || Shorthands.names().contains(word)
                || UnknownFunctions.isTeradatas(word);
    }

    private Scalar builtIn(FunctionCall call) {
        String name = nameOf(call);
        Optional<SqlFunction> function = Functions.callable(name);
        if (!isInReach(call.name(), function)) {
            return unknown(call, name);
        }
        if (AggregateAnalyzer.names().contains(name)) {
            return new AggregateAnalyzer(expressions).analyze(call, name);
        }
        if (function.isEmpty() && !Shorthands.names().contains(name)) {
            return unknown(call, name);
        }
        if (call.window().isPresent() || call.distinct()) {
            return context.error(
                    call, ErrorCode.SYNTAX_ERROR, name + " is not an aggregate.", "Remove OVER or DISTINCT.");
        }
        if (function.isEmpty()) {
            return new Shorthands(expressions).analyze(call);
        }
        if (UnknownFunctions.hasRarerForm(name, call.arguments().size())) {
            return context.unsupported(call, name + " with " + call.arguments().size() + " arguments");
        }
        return signatures.call(call, name, function.get(), expressions.values(call.arguments()));
    }

    /** A built-in function may be called with the name of a system database before it, and an installed one must be. */
    private static boolean isInReach(ObjectName name, Optional<SqlFunction> function) {
        if (name.database().isPresent()) {
            return SYSTEM_DATABASES.contains(name.database().get().name());
        }
        return function.isEmpty() || function.get().usage() != SqlFunction.Usage.INSTALLED_FUNCTION;
    }

    /** Its arguments go unread, since another dialect's function may take words that are not columns. */
    private Scalar unknown(FunctionCall call, String name) {
        boolean ofTheSystem = call.name()
                .database()
                .filter(database -> database.name().equals(new Name("TD_SYSFNLIB")))
                .isPresent();
        if (ofTheSystem || UnknownFunctions.isTeradatas(name)) {
            return context.unsupported(call, "The function " + name);
        }
        Optional<RoutineKind> other = context.routineKind(call.name()).filter(kind -> kind != RoutineKind.FUNCTION);
        if (other.isPresent()) {
            return context.error(
                    call,
                    ErrorCode.NO_SUCH_FUNCTION,
                    other.get().isNot(call.name(), "a function"),
                    other.get().usage());
        }
        if (call.name().database().isPresent()) {
            return context.doubt(
                    call,
                    ErrorCode.NOT_SUPPORTED,
                    "The function " + call.name().text() + " is not supported locally.",
                    STAND_IN);
        }
        String hint = UnknownFunctions.replacement(name)
                .orElseGet(() -> Suggestions.hint(name, Analyzer.functions(), STAND_IN));
        return context.doubt(
                call,
                ErrorCode.SYNTAX_ERROR,
                "Teradata has no built-in function " + call.name().text() + ".",
                hint);
    }

    Scalar method(Node where, Scalar target, Identifier method, List<Expression> written) {
        String name = method.text().toUpperCase(Locale.ROOT);
        List<Scalar> arguments = Stream.concat(Stream.of(target), expressions.values(written).stream())
                .toList();
        if (target.type().equals(Scalar.UNKNOWN)) {
            return Context.unknown(arguments);
        }
        Optional<SqlFunction> function =
                Functions.find(name).filter(found -> found.usage() == SqlFunction.Usage.JSON_METHOD);
        if (function.isEmpty() || !(target.type() instanceof SqlType.Json)) {
            return context.unsupported(where, "The method " + method.text());
        }
        if (arguments.size() > 1 && arguments.get(1) instanceof Scalar.Null) {
            return context.error(
                    where, ErrorCode.INVALID_JSON, "A JSON path cannot be NULL.", "Write a path, such as '$.name'.");
        }
        return signatures.call(where, name, function.get(), arguments);
    }

    /** Writes out the body of a site's function, with the arguments in place of its parameters. */
    private Scalar expand(FunctionCall call, Catalog.UserFunction found) {
        Definition.CreateFunction function = found.definition();
        if (found.exact() && function.parameters().size() != call.arguments().size()) {
            return context.error(
                    call,
                    ErrorCode.NO_MATCHING_FUNCTION,
                    "The function " + call.name().name().text() + " takes "
                            + Words.count(function.parameters().size(), "argument") + ", and is given "
                            + call.arguments().size() + ".",
                    "");
        }
        RelationName name = context.qualify(call.name());
        if (function.parameters().size() != call.arguments().size() || context.expanding.contains(name)) {
            return signatures.mismatch(Problem.Kind.DOUBTFUL, call, call.name().text());
        }
        Scope body = Scope.root();
        List<Scalar> nulls = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            TableElement.Column parameter = function.parameters().get(i);
            Scope.Alias argument = new Scope.Alias(call.arguments().get(i));
            long before = context.size();
            argument.value = context.coercions.assign(
                    call,
                    expressions.value(argument.expression),
                    new Catalog.Column(parameter.name().name(), parameter.type().orElse(Scalar.UNKNOWN)));
            argument.size = context.size() - before;
            body.aliases.put(parameter.name().name(), argument);
            nulls.add(ConditionAnalyzer.isNull(argument.value));
        }
        context.expanding.addLast(name);
        Scalar value = context.coercions.assign(
                call,
                new ExpressionAnalyzer(context, body).value(function.body()),
                new Catalog.Column(name.name(), function.returns()));
        context.expanding.removeLast();
        return function.nullOnNullInput() && !nulls.isEmpty()
                ? Scalar.call("CASE", value.type(), ConditionAnalyzer.or(nulls), new Scalar.Null(value.type()), value)
                : value;
    }
}
