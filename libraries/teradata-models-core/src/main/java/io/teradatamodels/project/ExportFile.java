package io.teradatamodels.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where and how rows are exported.
 *
 * @param path a template, so that it can hold the run's date
 * @param query a template for the rows, in place of all the node's
 * @param spreadsheet whether text that a spreadsheet would take for a formula gets an apostrophe before it, if the config says
 */
public record ExportFile(
        SourceText path,
        char delimiter,
        boolean header,
        Charset encoding,
        String nullMarker,
        Optional<Boolean> spreadsheet,
        boolean quotes,
        Optional<Value> orderBy,
        Optional<SourceText> query) {
    public static final List<String> KEYS = List.of(
            "file", "delimiter", "header", "encoding", "null_marker", "spreadsheet", "quote", "order_by", "query");

    /** A file with the default settings. */
    public static ExportFile at(String path) {
        return of(Value.of(Position.startOf(path), path));
    }

    /** By default only the files that a spreadsheet opens are guarded, and any other holds the exact text. */
    public boolean guardsFormulas(String fileName) {
        return spreadsheet.orElseGet(() -> fileName.matches("(?is).*\\.(csv|tsv)"));
    }

    /** From a path alone, or from a map. */
    public static ExportFile of(Value written) {
        Value value = written.isMap() ? written : Value.of(written.position(), Map.of("file", written.text()));
        value.map().forEach((key, entry) -> Value.of(entry.keyPosition(), key).choice(KEYS));
        String delimiter = value.get("delimiter").map(Value::text).orElse(",").replace("\\t", "\t");
        if (!delimiter.matches("[^\"\r\n]")) {
            throw new DiagnosticException(
                    value.require("delimiter").position(),
                    "An export's delimiter is one character, and not a quote.",
                    "");
        }
        if (value.get("query").isPresent() && value.get("order_by").isPresent()) {
            throw new DiagnosticException(
                    value.require("order_by").position(),
                    "An export with a query takes no order_by.",
                    "Put ORDER BY in the query.");
        }
        return new ExportFile(
                value.require("file").source(),
                delimiter.charAt(0),
                value.get("header").map(Value::flag).orElse(true),
                value.get("encoding").map(Value::charset).orElse(UTF_8),
                value.text("null_marker"),
                value.get("spreadsheet").map(Value::flag),
                value.get("quote").map(Value::flag).orElse(true),
                value.get("order_by"),
                value.get("query").map(Value::source));
    }
}
