package io.teradatamodels.materialize.bteq;

import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.FormatPhrases;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the titles and formats of a query's columns. BTEQ gets them from the server with the rows, and JDBC does not give them. */
record FieldMode(Session session, TransactionMode mode, boolean ansiDates) {
    /** For each query of a request, its columns. There are none for one that analysis cannot follow. */
    List<List<Variable>> analyse(ScriptRequest request, Set<Name> volatiles) {
        Catalog catalog = new Catalog() {
            private final Map<String, Table> seen = new HashMap<>();

            @Override
            public Entry relation(RelationName name) {
                return seen.computeIfAbsent(name.quoted(), written -> describe(name, written));
            }

            @Override
            public Optional<Table> volatileTable(Name name) {
                return Optional.of(name)
                        .filter(volatiles::contains)
                        .map(table -> seen.computeIfAbsent(
                                table.quoted(),
                                written -> describe(new RelationName(request.database(), table), written)));
            }
        };
        List<List<Variable>> results = new ArrayList<>();
        for (Statement outer : request.statements()) {
            Statement statement = outer instanceof Statement.Locking locking
                    ? locking.statement().orElse(outer)
                    : outer;
            if (statement instanceof Query query) {
                Command.Rows rows = new Analyzer(catalog, request.database(), mode)
                        .query(query)
                        .result();
                results.add(rows.complete() ? rows.variables() : List.of());
            }
        }
        return results;
    }

    List<ReportColumn> columns(ResultSet rows, List<Variable> analysed) throws SQLException {
        List<Catalog.Column> given = ResultText.columns(rows.getMetaData());
        List<ReportColumn> columns = new ArrayList<>();
        for (Catalog.Column column : given) {
            Optional<Variable> found =
                    analysed.size() == given.size() ? Optional.of(analysed.get(columns.size())) : Optional.empty();
            Optional<String> format = found.flatMap(Variable::format)
                    .filter(phrase -> FormatPhrases.fault(phrase, column.type()).isEmpty())
                    .or(() ->
                            Optional.of("YYYY-MM-DD").filter(iso -> ansiDates && column.type() == SqlType.Simple.DATE));
            columns.add(new ReportColumn(
                    found.flatMap(Variable::title).orElse(column.name().text()), column.type(), format));
        }
        return columns;
    }

    private Catalog.Table describe(RelationName name, String written) {
        record Phrases(Optional<String> format, Optional<String> title) {}
        List<Catalog.Column> typed = session.describe("SELECT * FROM " + written);
        List<Phrases> phrases = session.list(
                "HELP COLUMN * FROM " + written, row -> new Phrases(text(row, "Format"), text(row, "Title")));
        List<Catalog.Column> columns = new ArrayList<>();
        for (Catalog.Column column : typed) {
            Phrases own = phrases.get(columns.size());
            // Every text column has a format as wide as itself, which an expression over it must not inherit.
            Optional<String> format = own.format()
                    .filter(phrase -> !(column.type() instanceof SqlType.Text text
                            && phrase.equalsIgnoreCase("X(" + text.length() + ")")));
            columns.add(new Catalog.Column(column.name(), column.type(), format, own.title()));
        }
        return new Catalog.Table(name, columns, true);
    }

    private static Optional<String> text(ResultSet row, String label) throws SQLException {
        return Optional.ofNullable(row.getString(label)).map(String::strip);
    }
}
