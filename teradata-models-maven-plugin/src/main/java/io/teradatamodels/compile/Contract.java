package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns that a model promises. */
public record Contract(CompiledNode node, List<Catalog.Column> columns) {
    public static Contract of(CompiledNode node) {
        return new Contract(
                node,
                node.resource().details().columns().stream()
                        .map(column -> new Catalog.Column(
                                column.name(),
                                Resource.type(column.dataType()
                                        .orElseThrow(() -> new DiagnosticException(
                                                column.position(),
                                                "Column " + column.name()
                                                        + " has no data_type, which a contract needs.",
                                                "Add one.")))))
                        .toList());
    }

    /** Whether the query's values are stored as an INSERT would store them, and the columns that it leaves out take their defaults. */
    public static boolean converts(CompiledNode node) {
        return node.config().flag("contract", "enforced") && node.config().flag("contract", "convert");
    }

    /** Holds a query's columns to the promise. As in dbt, sizes are not compared: the table's definition enforces those. */
    public void verify(List<Catalog.Column> actual) {
        Map<Name, SqlType> given = new LinkedHashMap<>();
        actual.forEach(column -> given.put(column.name(), column.type()));
        List<String> breaches = new ArrayList<>();
        for (Catalog.Column promised : columns) {
            SqlType type = given.remove(promised.name());
            if (converts(node)) {
                continue;
            }
            if (type == null) {
                breaches.add(promised.name() + " is missing from the query");
            } else if (!keeps(type, promised.type())) {
                breaches.add(promised.name() + " is " + type.sql() + ", not "
                        + promised.type().sql());
            }
        }
        given.keySet().forEach(name -> breaches.add(name + " is not in the contract"));
        if (!breaches.isEmpty()) {
            throw new DiagnosticException(
                    node.position(),
                    "The model breaks its contract: " + String.join("; ", breaches) + ".",
                    "Change the query, or the columns in its YAML.");
        }
    }

    private static boolean keeps(SqlType actual, SqlType promised) {
        if (actual.isExact() && promised.isExact()) {
            return SqlType.Decimal.holding(actual).scale() == 0 || promised instanceof SqlType.Decimal;
        }
        return actual.equals(Scalar.UNKNOWN)
                || (actual.isNumeric()
                        ? promised.isNumeric() && (!promised.isExact() || actual instanceof SqlType.Number)
                        : Analyzer.commonType(actual, promised).isPresent());
    }
}
