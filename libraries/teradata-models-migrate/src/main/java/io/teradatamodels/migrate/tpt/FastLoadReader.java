package io.teradatamodels.migrate.tpt;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.bteq.BteqParser;
import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads a FastLoad script: its SQL, and the loads that DEFINE, BEGIN LOADING and INSERT describe. */
final class FastLoadReader {
    private static final Pattern FILE =
            Pattern.compile("(?is)\\b(?:FILE|DDNAME)\\s*=\\s*['\"]?([^;'\"\\n]+?)['\"]?\\s*$");
    private static final Pattern ERRORS = Pattern.compile("(?is)ERRORFILES\\s+([^\\s,]+)\\s*,\\s*([^\\s,]+)");
    private static final Pattern FORMAT =
            Pattern.compile("(?is)SET\\s+RECORD\\s+(\\w+)\\s*(?:DELIMITER\\s*)?(?:\"([^\"]+)\"|'([^']+)')?(.*)");
    private static final Pattern QUOTES = Pattern.compile("(?is).*\\bQUOTE\\s+(?:YES|OPTIONAL)\\s*(?:'([^'])')?.*");
    private static final Pattern RANGE = Pattern.compile("(?i)RECORD\\s*(\\d{1,9})?\\s*(?:THRU\\s+(\\d{1,9}))?");
    private static final Pattern LIMIT = Pattern.compile("(?i)ERRLIMIT\\s+(\\d{1,9})");
    private static final Pattern CHARSET = Pattern.compile("(?i)SET\\s+SESSION\\s+CHARSET\\s+['\"]?(\\w+)['\"]?");

    /** These concern FastLoad's logon, its sessions or its printout. */
    private static final Pattern HARMLESS = Pattern.compile(
            "LOG(ON|OFF|DATA|MECH)|SESSIONS?|SLEEP|TENACITY|SHOW|HELP|QUIT|EXIT|CONNECTSTRING|DATAENCRYPTION");

    private static final Pattern SQL =
            Pattern.compile("DROP|CREATE|CT|DELETE|DEL|UPDATE|UPD|ALTER|COLLECT|GRANT|COMMENT|RENAME");

    /**
     * A dot command or a logon, which takes one line. Before the tokens are read, a command gets the semicolon that it may lack, and a logon
     * loses its text, which is not made of SQL's tokens.
     */
    private static final Pattern LINE_COMMAND =
            Pattern.compile("(?im)^([ \\t]*)(?:\\.?(LOGON|LOGDATA)\\b.*|\\.([A-Za-z].*?);?[ \\t]*)$");

    private final ImportReport report;
    private final List<ScriptAction> actions = new ArrayList<>();
    private final Map<String, Object> settings =
            YamlText.map("operator", "load", "error_limit", "unlimited", "mark_duplicate_rows", "none");
    private final List<TptJob.Column> columns = new ArrayList<>();
    private final Map<Name, String> nullValues = new HashMap<>();
    private String format = "FORMATTED";
    private String file = "";
    private String database = "";
    private String comments = "";

    FastLoadReader(ImportReport report) {
        this.report = report;
    }

    List<ScriptAction> read(SourceText source) {
        TokenCursor in = new TokenCursor(new SourceText(
                source.start(),
                LINE_COMMAND
                        .matcher(LogonLines.remove(source.content()))
                        .replaceAll(line -> Matcher.quoteReplacement(
                                line.group(1) + requireNonNullElse(line.group(2), line.group(3)) + ";"))));
        while (!in.atEnd()) {
            comments += in.comments();
            Position position = in.position();
            String word = in.peek(0).keyword();
            String text = in.until(";");
            if (!in.accept(";") && !in.atEnd()) {
                throw in.error("This parenthesis closes nothing.");
            }
            if (word.matches("INSERT|INS")) {
                load(position, LoadSettings.withNulls(LoadSettings.withStarAsDefaultValues(text), nullValues));
            } else if (SQL.matcher(word).matches()) {
                add(position, text, Optional.empty());
            } else if (HARMLESS.matcher(word).matches()) {
                report.dropped(position, word + ": it concerns FastLoad's logon, sessions or printout.");
            } else if (text.isEmpty() || set(word, text, position)) {
                report.converted(position, word + ": a setting of the load.");
            } else {
                actions.add(new ScriptAction.Unfinished(
                        position, "Do what " + word + " at line " + position.line() + " did in another way."));
            }
        }
        return actions;
    }

    private void add(Position position, String sql, Optional<ScriptAction.Feed> feed) {
        actions.add(new ScriptAction.Request(position, sql, comments, database, feed, Optional.empty()));
        comments = "";
    }

    /** Says whether the command is one that it knows. */
    private boolean set(String word, String text, Position position) {
        Matcher form = FORMAT.matcher(text);
        Matcher range = RANGE.matcher(text);
        Matcher limit = LIMIT.matcher(text);
        Matcher charset = CHARSET.matcher(text);
        if (form.matches()) {
            setFormat(form, position);
        } else if (range.matches()) {
            OptionalInt last =
                    range.group(2) == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(range.group(2)));
            LoadSettings.putRange(NumberUtils.toInt(range.group(1), 1), last, settings);
        } else if (limit.matches()) {
            settings.put("error_limit", LoadSettings.errorLimit(Integer.parseInt(limit.group(1)), report));
        } else if (charset.matches()) {
            LoadSettings.encoding(charset.group(1)).ifPresent(encoding -> settings.put("encoding", encoding));
        } else if (word.equals("DATABASE")) {
            database = StringUtils.unwrap(text.substring(word.length()).strip(), '"');
        } else if (word.equals("BEGIN")) {
            ERRORS.matcher(text).results().forEach(tables -> {
                LoadSettings.putTable(tables.group(1), "error_table_1", "error_database", settings);
                LoadSettings.putTable(tables.group(2), "error_table_2", "error_database", settings);
            });
        } else if (word.matches("DEFINE|DEF")) {
            define(text.substring(word.length()), position);
        } else if (text.matches("(?is)SET\\s+QUERY_BAND.*")) {
            add(position, text, Optional.empty());
        } else {
            return word.matches("END|DATEFORM")
                    || (word.equals("RUN") && actions.isEmpty() && isTakenForLogon(text, position));
        }
        return true;
    }

    private boolean isTakenForLogon(String run, Position position) {
        boolean isLogon = BteqParser.isLogonFile(run);
        if (isLogon) {
            report.manual(position, "The file that RUN names is taken for the logon. Check that it does no more.");
        }
        return isLogon;
    }

    private void setFormat(Matcher command, Position position) {
        format = command.group(1).toUpperCase(Locale.ROOT);
        if (format.equals("VARTEXT")) {
            Matcher quotes = QUOTES.matcher(command.group(4));
            settings.put(
                    "delimiter",
                    Stream.of(command.group(2), command.group(3), "|")
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElseThrow());
            settings.put("quote", quotes.matches() ? requireNonNullElse(quotes.group(1), "\"") : "none");
        }
        if (command.group(4).matches("(?is).*\\bTRIM\\s+(LEADING|TRAILING|BOTH).*")) {
            actions.add(new ScriptAction.Unfinished(
                    position, "Trim the fields in a model, since a load keeps their blanks."));
        }
    }

    private void define(String text, Position position) {
        Matcher named = FILE.matcher(text);
        file = named.find() ? named.group(1).replace('\\', '/') : file;
        TokenCursor in = new TokenCursor(new SourceText(position, named.reset().replaceFirst("")));
        while (!in.atEnd()) {
            if (!in.accept(",")) {
                Name name = new Name(in.take().text());
                in.expect("(");
                columns.add(new TptJob.Column(name, in.until(",", "NULLIF")));
                in.accept(",");
                if (in.accept("NULLIF")) {
                    in.accept("=");
                    nullValues.put(name, in.until());
                }
                in.expect(")");
            }
        }
    }

    private void load(Position position, String insert) {
        boolean fixedWidth = format.equals("TEXT");
        if (fixedWidth || format.equals("VARTEXT")) {
            List<ScriptAction.Field> fields = columns.stream()
                    .map(column -> LoadSettings.field(column, fixedWidth))
                    .toList();
            add(position, insert, Optional.of(new ScriptAction.Feed(file, fields, new LinkedHashMap<>(settings))));
        } else {
            actions.add(new ScriptAction.Unfinished(
                    position,
                    "Write a load for " + VariableMarks.shown(file)
                            + " once it is text: FastLoad read it in a binary format."));
        }
        columns.clear();
        nullValues.clear();
    }
}
