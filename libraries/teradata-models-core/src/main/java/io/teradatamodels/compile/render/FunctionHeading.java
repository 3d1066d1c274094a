package io.teradatamodels.compile.render;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.template.Sql;
import java.util.List;

/** The file of a dbt function holds only its RETURN. What comes before that follows from its properties, as in dbt-teradata. */
final class FunctionHeading {
    private FunctionHeading() {}

    static String of(Resource function, Config config, int index) {
        config.get("type").ifPresent(type -> type.choice(List.of("scalar")));
        Value returns = function.details()
                .get("returns")
                .orElseThrow(() -> new DiagnosticException(
                        function.position(),
                        "The function " + function.name() + " does not say what it returns.",
                        "Describe it under 'functions' in a property file, with 'returns: {data_type: INTEGER}'."));
        String parameters = function.details().get("arguments").stream()
                .flatMap(arguments -> arguments.list().stream())
                .map(FunctionHeading::parameter)
                .collect(joining(", "));
        String volatility = config.get("volatility")
                .map(written -> written.choice(List.of("deterministic", "stable", "non-deterministic")))
                .map(choice -> choice.equals("deterministic") ? " DETERMINISTIC" : " NOT DETERMINISTIC")
                .orElse("");
        return SqlTemplate.of("""
                REPLACE FUNCTION ${name} (${parameters}) RETURNS ${type}
                LANGUAGE SQL CONTAINS SQL${volatility} COLLATION INVOKER INLINE TYPE 1
                """)
                .with("name", Sql.slot(index))
                .with("parameters", parameters)
                .with("type", type(returns))
                .with("volatility", volatility)
                .sql();
    }

    private static String parameter(Value argument) {
        argument.get("default_value").ifPresent(value -> {
            throw new DiagnosticException(
                    value.keyPosition(),
                    "A function's parameter has no default in Teradata.",
                    "Remove this, and give the value in each call.");
        });
        return argument.require("name").text() + " " + type(argument);
    }

    private static String type(Value owner) {
        return owner.require("data_type").text();
    }
}
