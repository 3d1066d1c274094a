package io.teradatamodels.materialize;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.FilesQuery;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** Where an external node's files are and how they are written, as the DDL and the query that reach them. */
record ObjectStore(CompiledNode node, Config config, String format, List<String> pathVariables) {
    private static final Pattern ABSOLUTE = Pattern.compile("(?i)/(s3|az|gs)/.+");

    static ObjectStore of(CompiledNode node) {
        Config config = node.external();
        if (config.get("file_format").isEmpty()
                || (config.get("location").isEmpty() && config.get("stage").isEmpty())) {
            throw new DiagnosticException(
                    node.position(),
                    "An external " + node.kind().word() + " needs a file_format, and a location or a stage.",
                    "Write 'location': '/s3/bucket.s3.amazonaws.com/events/', 'file_format': 'json'.");
        }
        config.get("location")
                .filter(location -> ABSOLUTE.matcher(location.text()).matches()
                        == config.get("stage").isPresent())
                .ifPresent(location -> {
                    throw new DiagnosticException(
                            location.position(),
                            config.get("stage").isPresent()
                                    ? "With a stage, the location is a path below the stage's."
                                    : "A location starts with /s3/, /az/ or /gs/.",
                            "");
                });
        try {
            config.text("pattern").ifPresent(Pattern::compile);
        } catch (PatternSyntaxException invalid) {
            throw new DiagnosticException(
                    config.get("pattern").orElseThrow().position(),
                    "The pattern is not a regular expression: " + invalid.getDescription() + ".",
                    "Write .* for any text, as in .*[.]json");
        }
        config.get("encoding")
                .ifPresent(
                        encoding -> encoding.choice(List.of("UTF-8", "UTF8", "LATIN", "ISO-8859-1", "windows-1252")));
        // Teradata wants a variable for every segment, so fixed text and key= are dropped.
        List<String> variables = new ArrayList<>();
        for (String segment : StringUtils.split(config.text("path_pattern").orElse(""), '/')) {
            String variable = segment.matches("[\\w-]+=.*")
                    ? "$" + StringUtils.substringBefore(segment, '=').replace('-', '_')
                    : segment.matches("\\$\\w+") ? segment : "$segment" + (variables.size() + 1);
            if (variables.contains(variable)) {
                throw new DiagnosticException(
                        config.get("path_pattern").orElseThrow().position(),
                        "The path_pattern names " + variable + " twice.",
                        "Give each segment its own name.");
            }
            variables.add(variable);
        }
        return new ObjectStore(
                node,
                config,
                config.get("file_format").orElseThrow().choice(List.of("csv", "json", "parquet")),
                variables);
    }

    /** With no columns, Teradata takes them from the files. */
    String create(RelationName table, List<String> columns, Target target) {
        Optional<Value> stage = config.get("stage").map(name -> stage(name, target));
        String location = stage.map(found -> found.require("location").text())
                .map(root -> config.text("location")
                        .map(below -> StringUtils.stripEnd(root, "/") + "/" + StringUtils.stripStart(below, "/"))
                        .orElse(root))
                .orElseGet(() -> config.text("location").orElseThrow());
        List<String> settings = new ArrayList<>(List.of("LOCATION(" + SqlText.literal(location) + ")"));
        if (!pathVariables.isEmpty()) {
            settings.add("PATHPATTERN(" + SqlText.literal(String.join("/", pathVariables)) + ")");
        }
        settings.add(format.equals("parquet") ? "STOREDAS('PARQUET')" : "STOREDAS('TEXTFILE')");
        if (format.equals("csv")) {
            String delimiter = config.text("delimiter")
                    .map(text -> text.equals("\\t") ? text : StringEscapeUtils.escapeJson(text))
                    .orElse(",");
            settings.add("ROWFORMAT("
                    + SqlText.literal("{\"field_delimiter\":\"" + delimiter
                            + "\",\"record_delimiter\":\"\\n\",\"character_set\":\""
                            + (config.word("encoding", "utf8").startsWith("utf") ? "UTF8" : "LATIN") + "\"}")
                    + ")");
            settings.add(config.flag("header", true) ? "HEADER('TRUE')" : "HEADER('FALSE')");
        }
        return "CREATE FOREIGN TABLE " + table.quoted()
                + config.get("authorization")
                        .or(() -> stage.flatMap(found -> found.get("authorization")))
                        .map(name -> ", EXTERNAL SECURITY " + authorization(name))
                        .orElse("")
                + (columns.isEmpty()
                        ? ""
                        : " (\n    Location VARCHAR(2048) CHARACTER SET UNICODE CASESPECIFIC,\n    "
                                + String.join(",\n    ", columns) + "\n)")
                + "\nUSING (\n    " + String.join("\n    ", settings) + "\n)\nNO PRIMARY INDEX"
                + (format.equals("parquet") ? " PARTITION BY COLUMN" : "");
    }

    /** The query behind {@code $files}. */
    String files(RelationName table, List<Name> fields, List<String> partitions) {
        List<String> items = new ArrayList<>(fields.stream().map(Name::quoted).toList());
        items.add("Location");
        if (!fields.contains(FilesQuery.FILENAME)) {
            items.add("Location AS " + FilesQuery.FILENAME.quoted());
        }
        for (String key : partitions) {
            // A filter on a path variable lets Teradata skip files unread.
            String value = pathVariables.stream()
                    .filter(("$" + key.replace('-', '_'))::equalsIgnoreCase)
                    .findFirst()
                    .map(variable -> "OREPLACE(CAST($path." + variable + " AS VARCHAR(2048)), '" + key + "=', '')")
                    .orElse("REGEXP_SUBSTR(Location, '(?<=/" + key + "=)[^/]+', 1, 1, 'c')");
            items.add("CAST(" + value + " AS VARCHAR(2048)) AS " + new Name(Sql.PARTITION + key).quoted());
        }
        return "SELECT " + String.join(", ", items) + "\nFROM " + table.quoted()
                + config.text("pattern")
                        .map(pattern -> "\nWHERE REGEXP_SIMILAR(Location, " + SqlText.literal(pattern) + ", 'c') = 1")
                        .orElse("");
    }

    private static Value stage(Value name, Target target) {
        Map<String, Value> stages =
                target.settings().get("stages").map(Value::map).orElse(Map.of());
        Value stage = Optional.ofNullable(stages.get(name.text()))
                .orElseThrow(() -> new DiagnosticException(
                        name.position(),
                        "The target '" + target.name() + "' has no stage '" + name.text() + "'.",
                        Suggestions.hint(
                                name.text(),
                                stages.keySet(),
                                "Add it under 'stages' in profiles.yml, with a location and an authorization.")));
        stage.map()
                .forEach((key, value) ->
                        Value.of(value.keyPosition(), key).choice(List.of("location", "authorization")));
        return stage;
    }

    /** The name of an object, never a credential, so that none reaches a log. */
    private static String authorization(Value written) {
        Matcher parts = Pattern.compile("(?i)((?:DEFINER|INVOKER) TRUSTED )?([\\w$#]+(?:\\.[\\w$#]+)?)")
                .matcher(written.text().strip());
        if (!parts.matches()) {
            throw new DiagnosticException(
                    written.position(),
                    "An authorization is the name of one that exists on the server.",
                    "Write it as db.name.");
        }
        return StringUtils.defaultString(parts.group(1))
                + Stream.of(parts.group(2).split("\\."))
                        .map(part -> new Name(part).quoted())
                        .collect(joining("."));
    }
}
