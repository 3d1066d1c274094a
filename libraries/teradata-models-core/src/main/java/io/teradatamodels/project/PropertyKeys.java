package io.teradatamodels.project;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The keys that each part of a project's YAML takes, besides configs. */
public final class PropertyKeys {
    public static final List<String> PROJECT = List.of(
            "name",
            "version",
            "config-version",
            "profile",
            "vars",
            "models",
            "seeds",
            "loads",
            "snapshots",
            "routines",
            "functions",
            "sources",
            "tests",
            "data_tests",
            "unit_tests",
            "exposures",
            "on-run-start",
            "on-run-end",
            "hash_case",
            "keep_previous");
    public static final List<String> SECTIONS = List.of(
            "version",
            "models",
            "seeds",
            "loads",
            "snapshots",
            "routines",
            "functions",
            "sources",
            "data_tests",
            "tests",
            "groups",
            "macros",
            "exposures",
            "unit_tests",
            "anchors");
    public static final List<String> NODE = List.of(
            "name",
            "description",
            "config",
            "columns",
            "tests",
            "data_tests",
            "constraints",
            "versions",
            "latest_version",
            "deprecation_date",
            "renamed_from",
            "relation",
            "meta",
            "tags",
            "docs",
            "access",
            "group");
    public static final List<String> FUNCTION =
            List.of("name", "description", "config", "arguments", "returns", "language", "meta", "tags", "docs");
    public static final List<String> COLUMN = List.of(
            "name",
            "description",
            "data_type",
            "tests",
            "data_tests",
            "constraints",
            "quote",
            "meta",
            "tags",
            "config");
    public static final List<String> SOURCE = ofSources("database", "schema", "loader", "tables");
    public static final List<String> SOURCE_TABLE = ofSources("identifier", "columns", "tests", "data_tests");

    private static final List<String> FILE_COLUMN =
            List.of("format_in", "format_out", "century_break", "width", "number_format", "implied_decimals");
    private static final List<String> LOAD_COLUMN = List.of("from", "derived", "stamp");

    private PropertyKeys() {}

    /** The keys of a column of one kind of node. */
    static List<String> column(Kind kind) {
        List<String> keys = new ArrayList<>(COLUMN);
        if (kind != Kind.SOURCE) {
            keys.add("renamed_from");
        }
        if (kind != Kind.MODEL && kind != Kind.SNAPSHOT) {
            keys.addAll(FILE_COLUMN);
        }
        if (kind == Kind.LOAD) {
            keys.addAll(LOAD_COLUMN);
        }
        return keys;
    }

    private static List<String> ofSources(String... own) {
        return Stream.concat(
                        Stream.of(
                                "name",
                                "description",
                                "config",
                                "meta",
                                "tags",
                                "quoting",
                                "freshness",
                                "loaded_at_field",
                                "loaded_at_query",
                                "built_here",
                                "external"),
                        Stream.of(own))
                .toList();
    }
}
