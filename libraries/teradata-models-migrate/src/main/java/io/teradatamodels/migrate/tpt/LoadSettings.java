package io.teradatamodels.migrate.tpt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Turns the settings that TPT and the load utilities share into those of a load. */
final class LoadSettings {
    private static final Pattern MARKING =
            Pattern.compile("(MARK|IGNORE) (DUPLICATE|MISSING|EXTRA)(?: (INSERT|UPDATE|DELETE))? ROWS");
    private static final Map<String, String> ENCODINGS = Map.of(
            "UTF16", "UTF-16", "LATIN1_0A", "ISO-8859-1", "LATIN9_0A", "ISO-8859-15", "LATIN1252_0A", "windows-1252");

    private LoadSettings() {}

    /**
     * The utilities' limits are approximate and ours is exact. Jobs write 1 to say that they take no error, and 0 for
     * no limit.
     */
    static Object errorLimit(int count, ImportReport report) {
        report.changed(
                "An error limit is exact: that many rejects are tolerated, and with one more nothing is loaded. A limit of 1 became 0.");
        return switch (count) {
            case 0 -> "unlimited";
            case 1 -> 0;
            default -> count;
        };
    }

    /** Puts a table's name under one key, and its database, if it has one, under another. */
    static void putTable(String written, String key, String databaseKey, Map<String, Object> settings) {
        String name = written.replace("\"", "").strip();
        settings.put(key, StringUtils.substringAfterLast("." + name, '.'));
        if (name.contains(".")) {
            settings.put(databaseKey, StringUtils.substringBefore(name, '.'));
        }
    }

    static ScriptAction.Field field(TptJob.Column column, boolean fixedWidth) {
        List<Token> type = SqlTokens.of(column.type());
        Map<String, Object> settings = new LinkedHashMap<>();
        for (int i = 0; i < type.size(); i++) {
            if (type.get(i).is("FORMATIN") || type.get(i).is("FORMATOUT")) {
                String key = type.get(i).is("FORMATIN") ? "format_in" : "format_out";
                Token format = type.get(type.get(i + 1).is("(") ? i + 2 : i + 1);
                if (format.kind() == Token.Kind.STRING) {
                    settings.put(key, format.text());
                }
            }
        }
        if (fixedWidth) {
            length(type).ifPresent(length -> settings.put("width", length));
        }
        return new ScriptAction.Field(column.name(), declaredType(column.type()), settings);
    }

    /** The first number that stands alone in parentheses, as in CHAR(10). */
    private static Optional<Integer> length(List<Token> type) {
        for (int i = 1; i < type.size() - 1; i++) {
            Token number = type.get(i);
            boolean enclosed = type.get(i - 1).is("(") && type.get(i + 1).is(")");
            if (enclosed
                    && number.kind() == Token.Kind.NUMBER
                    && StringUtils.isNumeric(number.text())
                    && number.text().length() <= 6) {
                return Optional.of(Integer.valueOf(number.text()));
            }
        }
        return Optional.empty();
    }

    /**
     * Converts MARK and IGNORE. The Load operator drops duplicate rows silently; the others mark whatever they are not
     * told to ignore.
     */
    static void putMarking(String options, String operator, Map<String, Object> settings) {
        Map<String, List<String>> changes = Map.of(
                "duplicate",
                List.of("insert", "update"),
                "missing",
                List.of("update", "delete"),
                "extra",
                List.of("update", "delete"));
        Map<String, Set<String>> marked =
                new TreeMap<>(operator.equals("LOAD") ? Map.of("duplicate", new HashSet<>()) : Map.of());
        MARKING.matcher(options).results().forEach(option -> {
            String kind = option.group(2).toLowerCase(Locale.ROOT);
            List<String> all = requireNonNull(changes.get(kind));
            List<String> named =
                    option.group(3) == null ? all : List.of(option.group(3).toLowerCase(Locale.ROOT));
            Set<String> now = marked.computeIfAbsent(kind, absent -> new HashSet<>(all));
            if (option.group(1).equals("MARK")) {
                now.addAll(named);
            } else {
                now.removeAll(named);
            }
        });
        marked.forEach((kind, kept) -> settings.put(
                "mark_" + kind + "_rows",
                kept.size() == 2 ? "both" : kept.stream().findFirst().orElse("none")));
    }

    /** Java's name for a session's character set, unless that is UTF-8 or is not known. */
    static Optional<String> encoding(String characterSet) {
        return Optional.ofNullable(ENCODINGS.get(characterSet.toUpperCase(Locale.ROOT)));
    }

    /** Puts the range of records that are read, which count from 1. */
    static void putRange(int first, OptionalInt last, Map<String, Object> settings) {
        settings.remove("skip_rows");
        settings.remove("last_line");
        if (first > 1) {
            settings.put("skip_rows", first - 1);
        }
        last.ifPresent(line -> settings.put("last_line", line));
    }

    /** {@code INSERT INTO t.*} is not SQL. DEFAULT VALUES parses, and stands for all the fields. */
    static String withStarAsDefaultValues(String insert) {
        List<Token> tokens = SqlTokens.of(insert);
        int dot = tokens.size() - 3;
        if (dot < 0 || !SqlTokens.match(tokens, dot, ".", "*")) {
            return insert;
        }
        return insert.substring(0, tokens.get(dot).span().start()) + " DEFAULT VALUES";
    }

    /** A statement that reads a null in the place of each of some fields where it has a certain value. */
    static String withNulls(String sql, Map<Name, String> nullValues) {
        List<Token> tokens = SqlTokens.of(sql);
        StringBuilder text = new StringBuilder(sql);
        for (int i = tokens.size() - 2; i > 0; i--) {
            String value = tokens.get(i - 1).is(":")
                    ? nullValues.get(new Name(tokens.get(i).text()))
                    : null;
            if (value != null) {
                text.insert(tokens.get(i).span().end(), ", " + value + ")")
                        .insert(tokens.get(i - 1).span().start(), "NULLIF(");
            }
        }
        return text.toString();
    }

    /** Absent for one of TPT's own types, such as VARDATE. */
    private static Optional<SqlType> declaredType(String written) {
        try {
            return Optional.of(SqlParser.parseDataType(written)).filter(type -> !(type instanceof SqlType.Other));
        } catch (SqlSyntaxException notSql) {
            return Optional.empty();
        }
    }
}
