package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.JinjaParser;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.sql.syntax.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One parsed file of macros.
 *
 * @param macros those that can run on Teradata, by the span of each one's tag
 */
record MacroFile(DbtLayout.Placed placed, SourceText source, List<Tag> tags, Map<Span, MacroIndex.Macro> macros) {
    private static final Pattern OTHER_ADAPTER = Pattern.compile(
            "(snowflake|bigquery|redshift|postgres|spark|databricks|duckdb|trino|athena|sqlserver|fabric|synapse|oracle|mysql|clickhouse)__.*");

    /** Parses a file, and adds its macros to the index as those of a project or a package. */
    static MacroFile read(DbtLayout.Placed placed, SourceText source, String owner, MacroIndex index) {
        List<Tag> tags = JinjaParser.parse(source);
        Map<Span, MacroIndex.Macro> macros = new LinkedHashMap<>();
        for (Tag tag : tags) {
            if (tag instanceof Tag.Definition definition
                    && definition.kind().matches("macro|test")
                    && !OTHER_ADAPTER.matcher(definition.name()).matches()) {
                macros.put(definition.span(), index.add(owner, definition, source));
            }
        }
        return new MacroFile(placed, source, tags, macros);
    }
}
