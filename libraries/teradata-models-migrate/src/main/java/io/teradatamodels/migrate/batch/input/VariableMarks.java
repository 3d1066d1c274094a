package io.teradatamodels.migrate.batch.input;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Marks the variables in a script's text. A variable is written as its name between two copies of a letter that nobody
 * uses, so the SQL parser reads it as a name or as part of one.
 */
public final class VariableMarks {
    public static final String MARK = "\u01C1";

    private static final Pattern VARIABLE = Pattern.compile(MARK + "(\\w*)" + MARK);

    private VariableMarks() {}

    public static String of(String variable) {
        return MARK + variable + MARK;
    }

    public static boolean has(String text) {
        return text.contains(MARK);
    }

    public static List<String> variables(String text) {
        return VARIABLE.matcher(text).results().map(found -> found.group(1)).toList();
    }

    public static String replace(String text, UnaryOperator<String> variable) {
        return VARIABLE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(variable.apply(found.group(1))));
    }

    /** Text with its variables written as a shell writes them, for a person to read. */
    public static String shown(String text) {
        return replace(text, name -> "${" + name + "}");
    }

    /** Text made fit to be the name of a node or a file. */
    public static String plain(String text) {
        return StringUtils.defaultIfEmpty(
                StringUtils.left(
                        StringUtils.strip(text.replace(MARK, "").replaceAll("[^\\p{L}\\p{N}_]+", "_"), "_"), 100),
                "unnamed");
    }
}
