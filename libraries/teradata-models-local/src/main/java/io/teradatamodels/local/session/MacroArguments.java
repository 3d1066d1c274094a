package io.teradatamodels.local.session;

import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.procedure.Calls;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gives each parameter of a macro its value for one EXEC. */
record MacroArguments(Statement.Execute execute, Definition.CreateMacro macro) {
    Map<Name, Scalar> values(Analyzer analyzer) {
        Calls.mismatch(execute, macro).ifPresent(problem -> {
            throw new Failure(problem.code(), problem.message());
        });
        Map<Name, Scalar> values = new HashMap<>();
        for (int position = 0; position < macro.parameters().size(); position++) {
            TableElement.Column parameter = macro.parameters().get(position);
            Catalog.Column slot =
                    new Catalog.Column(parameter.name().name(), parameter.type().orElse(Scalar.UNKNOWN));
            values.put(
                    slot.name(),
                    Workspace.checked(analyzer.assignment(argument(parameter, position), slot))
                            .result());
        }
        return values;
    }

    private Expression argument(TableElement.Column parameter, int position) {
        return byName(parameter.name().name())
                .or(() -> byPosition(position))
                .or(() -> defaultOf(parameter))
                .orElse(new Expression.NullLiteral(execute.span()));
    }

    private Optional<Expression> byName(Name name) {
        for (Expression argument : execute.arguments()) {
            if (argument instanceof Expression.NamedArgument named
                    && named.name().name().equals(name)) {
                return Optional.of(named.value());
            }
        }
        return Optional.empty();
    }

    private Optional<Expression> byPosition(int position) {
        return execute.arguments().stream()
                .skip(position)
                .findFirst()
                .filter(argument ->
                        !(argument instanceof Expression.NamedArgument || argument instanceof Expression.Default));
    }

    private static Optional<Expression> defaultOf(TableElement.Column parameter) {
        return parameter.findAll(Attribute.Default.class).stream()
                .flatMap(given -> given.value().stream())
                .findFirst();
    }
}
