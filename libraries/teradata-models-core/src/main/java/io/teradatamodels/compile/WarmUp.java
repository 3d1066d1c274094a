package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.template.Templates;
import java.util.List;
import java.util.Set;

/**
 * Loads the classes of Velocity, the parser and the analyzer, by giving each a little work. In a JVM that has just started, that
 * takes longer than to compile a few nodes, and another processor can do it while the project's files are read.
 */
public final class WarmUp {
    private static final String TEMPLATE = "#foreach($each in ['a'])#if($each == 'a')#ref('a')#end#end";

    private static final String QUERY = """
            WITH w AS (SELECT 1 AS n, 'a' AS t)
            SELECT a.n, MAX(CASE WHEN a.t = 'a' THEN CAST(a.n AS DECIMAL(9,2)) END) AS m
            FROM w a JOIN w b ON a.n = b.n
            WHERE a.t IS NOT NULL
            GROUP BY a.n
            HAVING COUNT(*) > 1""";

    private WarmUp() {}

    public static void start() {
        Workers.aside(() -> {
            new Templates(List.of(), Set.of(), new Problems())
                    .parse(new SourceText(Position.startOf("warm-up"), TEMPLATE));
            Query query = (Query) SqlParser.parseRequest(QUERY).get(0);
            return Lineage.of(
                    new Analyzer(name -> Catalog.Absent.UNKNOWN, new Name("any"), TransactionMode.ANSI).query(query),
                    QUERY);
        });
    }
}
