package io.teradatamodels.migrate.tpt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Turns each APPLY of a job into requests, with the file that feeds them or takes their rows. */
record ApplyConverter(ImportReport report) {

    List<ScriptAction> of(TptJob.Apply apply) {
        TptJob.Operator consumer = apply.consumer();
        Optional<TptJob.Operator> producer = apply.producers().stream().findFirst();
        String database = consumer.get("WorkingDatabase")
                .or(() -> producer.flatMap(from -> from.get("WorkingDatabase")))
                .orElse("");
        String from = producer.map(TptJob.Operator::type).orElse("");
        boolean loads = consumer.type().matches("LOAD|UPDATE|STREAM|INSERTER");
        Stream.concat(Stream.of(consumer), apply.producers().stream()).forEach(this::reportOperator);
        if (!apply.objection().isEmpty()) {
            return unfinished(apply, apply.objection());
        } else if (consumer.type().equals("DDL") || (consumer.type().startsWith("UPDATE") && producer.isEmpty())) {
            return statements(apply, database);
        } else if (apply.producers().size() != 1) {
            return unfinished(apply, "it has no one producer");
        } else if (from.matches("EXPORT|SELECTOR")
                && producer.get().get("SelectStmt").isPresent()) {
            return query(apply, trimmed(producer.get().get("SelectStmt").get()), database);
        } else if (!loads
                || !from.startsWith("DATACONNECTOR")
                || producer.get().get("AccessModuleName").isPresent()) {
            return unfinished(
                    apply,
                    "it goes from " + (producer.get().get("AccessModuleName").isPresent() ? "an access module" : from)
                            + " to " + consumer.type());
        } else if (apply.groups().size() != 1) {
            return unfinished(apply, "it applies each row to several tables");
        }
        return load(apply, producer.get(), database);
    }

    private static List<ScriptAction> statements(TptJob.Apply apply, String database) {
        List<ScriptAction> requests = new ArrayList<>();
        for (TptJob.Group group : apply.groups()) {
            String comments = group.equals(apply.groups().get(0)) ? apply.comments() : "";
            for (String sql : group.statements()) {
                requests.add(new ScriptAction.Request(
                        group.position(), trimmed(sql), comments, database, Optional.empty(), Optional.empty()));
            }
        }
        return requests;
    }

    private void reportOperator(TptJob.Operator operator) {
        report.converted(
                operator.position(),
                "The " + operator.type()
                        + " operator. Its logon comes from the profile, and its sessions, buffers and logs are ours to choose.");
        operator.attributes().keySet().stream()
                .filter(name -> name.matches(
                                "accept(excess|missing)columns|trim(columns|char)|truncatecolumndata|filelist|rowerrfilename|recorderrorfilename")
                        && !operator.get(name).orElse("N").matches("(?i)no?(ne)?"))
                .forEach(
                        name -> report.manual(
                                operator.position(),
                                "The attribute " + name
                                        + " has no counterpart. A row that relied on it is rejected, or keeps its blanks. Check the files."));
    }

    private static List<ScriptAction> unfinished(TptJob.Apply apply, String reason) {
        return List.of(new ScriptAction.Unfinished(
                apply.position(),
                "Rewrite the APPLY at line " + apply.position().line() + " of "
                        + apply.position().file() + ": " + reason + "."));
    }

    private static String trimmed(String sql) {
        return StringUtils.stripEnd(sql.strip(), "; \n\t");
    }

    private List<ScriptAction> query(TptJob.Apply apply, String select, String database) {
        TptJob.Operator consumer = apply.consumer();
        if (consumer.type().startsWith("DATACONNECTOR")
                && consumer.get("AccessModuleName").isEmpty()
                && consumer.get("Format").orElse("Delimited").matches("(?i)delimited|text")) {
            Map<String, Object> settings = YamlText.map(
                    "delimiter",
                    delimiter(consumer),
                    "header",
                    false,
                    "quote",
                    consumer.get("QuotedData")
                            .filter(quoted -> quoted.matches("(?i)[YO].*"))
                            .isPresent(),
                    "spreadsheet",
                    false);
            if (delimiter(consumer).length() == 1) {
                return List.of(new ScriptAction.Request(
                        apply.position(),
                        select,
                        apply.comments(),
                        database,
                        Optional.empty(),
                        Optional.of(new ScriptAction.Sink(apply.position(), path(consumer), settings))));
            }
        }
        return unfinished(
                apply,
                consumer.type().startsWith("DATACONNECTOR")
                        ? "it writes a binary format, through an access module, or with a long delimiter"
                        : "it copies rows between two logons. If both are on one system, make the query a model");
    }

    private List<ScriptAction> load(TptJob.Apply apply, TptJob.Operator reader, String database) {
        TptJob.Operator consumer = apply.consumer();
        TptJob.Group group = apply.groups().get(0);
        String format = reader.get("Format").orElse("Delimited");
        boolean fixedWidth = format.equalsIgnoreCase("Text");
        // A format that a variable with no value gives is taken for Delimited.
        if (!fixedWidth && !format.equalsIgnoreCase("Delimited") && !format.endsWith(VariableMarks.MARK)) {
            return unfinished(apply, "it reads a binary format");
        }
        String table = consumer.get("TargetTable", "Table").orElse(VariableMarks.of("TargetTable"));
        String sql = group.statements().stream()
                .map(statement -> asSql(statement, table))
                .collect(joining("\n;"));
        if (group.statements().size() > 1 && !group.options().contains("INSERT FOR")) {
            return unfinished(apply, "it runs several statements for each row");
        }
        if (reader.get(TptJob.SCHEMA_TABLE)
                .filter(other -> !Strings.CI.contains(sql, other))
                .isPresent()) {
            return unfinished(apply, "its fields are those of another table than it fills");
        }
        String operator =
                consumer.type().equals("INSERTER") ? "update" : consumer.type().toLowerCase(Locale.ROOT);
        Map<String, Object> settings = YamlText.map("operator", operator);
        putFileSettings(reader, fixedWidth, settings);
        putConsumerSettings(consumer, settings);
        LoadSettings.putMarking(group.options(), consumer.type(), settings);
        report.changed("The log and error tables have our columns, not TPT's. Drop TPT's own before the first run.");
        List<ScriptAction.Field> fields = reader.schema().stream()
                .map(column -> LoadSettings.field(column, fixedWidth))
                .toList();
        ScriptAction.Feed feed = new ScriptAction.Feed(path(reader), fields, settings);
        return List.of(new ScriptAction.Request(
                group.position(), sql, apply.comments(), database, Optional.of(feed), Optional.empty()));
    }

    /** TPT's {@code $INSERT} is not SQL. DEFAULT VALUES parses, and stands for all the fields. */
    private static String asSql(String statement, String targetTable) {
        if (!statement.startsWith("$INSERT ")) {
            return trimmed(statement);
        }
        String table = StringUtils.defaultIfBlank(statement.substring("$INSERT ".length()), targetTable);
        return "INSERT INTO %s DEFAULT VALUES".formatted(table);
    }

    private static void putFileSettings(TptJob.Operator reader, boolean fixedWidth, Map<String, Object> settings) {
        if (!fixedWidth) {
            settings.put("delimiter", delimiter(reader));
        }
        reader.get("SkipRows").ifPresent(count -> settings.put("skip_rows", number(count)));
        if (!fixedWidth) {
            boolean quoted = reader.get("QuotedData")
                    .filter(choice -> !choice.matches("(?i)no?"))
                    .isPresent();
            settings.put("quote", quoted ? reader.get("OpenQuoteMark").orElse("\"") : "none");
            reader.get("EscapeTextDelimiter").ifPresent(escape -> settings.put("escape", escape));
        }
        reader.get("CharacterSet")
                .flatMap(LoadSettings::encoding)
                .ifPresent(encoding -> settings.put("encoding", encoding));
    }

    private void putConsumerSettings(TptJob.Operator consumer, Map<String, Object> settings) {
        Object limit = consumer.get("ErrorLimit").map(ApplyConverter::number).orElse("unlimited");
        settings.put("error_limit", limit instanceof Integer count ? LoadSettings.errorLimit(count, report) : limit);
        consumer.get("LogTable").ifPresent(name -> LoadSettings.putTable(name, "log_table", "log_database", settings));
        consumer.get("ErrorTable1", "ErrorTable")
                .ifPresent(name -> LoadSettings.putTable(name, "error_table_1", "error_database", settings));
        consumer.get("ErrorTable2")
                .ifPresent(name -> LoadSettings.putTable(name, "error_table_2", "error_database", settings));
        consumer.get("WorkTable")
                .ifPresent(name -> LoadSettings.putTable(name, "work_table", "work_database", settings));
        if (consumer.type().equals("STREAM")) {
            consumer.get("Pack").ifPresent(count -> settings.put("batch_rows", number(count)));
            if (consumer.get("Rate").map(ApplyConverter::number).orElse(null) instanceof Integer perMinute) {
                settings.put("rows_per_second", Math.max(1, perMinute / 60));
            }
        }
    }

    private static Object number(String text) {
        return text.strip().matches("\\d{1,9}") ? Integer.valueOf(text.strip()) : text;
    }

    private static String delimiter(TptJob.Operator file) {
        return file.get("TextDelimiterHEX")
                .filter(digits -> digits.matches("(\\p{XDigit}{2})+"))
                .map(digits -> new String(HexFormat.of().parseHex(digits), UTF_8))
                .orElseGet(() -> file.get("TextDelimiter")
                        .map(text -> text.equalsIgnoreCase("TAB") ? "\t" : text)
                        .orElse("|"));
    }

    private static String path(TptJob.Operator file) {
        String name = file.get("FileName").orElse(VariableMarks.of("FileName"));
        return (file.get("DirectoryPath")
                                .filter(folder -> !folder.matches("\\.[/\\\\]?") && !name.startsWith("/"))
                                .map(folder -> StringUtils.stripEnd(folder, "/\\") + "/")
                                .orElse("")
                        + name)
                .replace('\\', '/');
    }
}
