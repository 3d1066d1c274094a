package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** The methods of text. */
public final class TextMethods {
    private static final Pattern LINE = Pattern.compile("([^\\v\\x1c-\\x1e]*+)(?:\\r\\n|[\\v\\x1c-\\x1e]|\\z)");

    private TextMethods() {}

    static @Nullable JinjaFunction find(String text, String name) {
        return switch (name) {
            case "lower", "casefold" -> given -> text.toLowerCase(Locale.ROOT);
            case "upper" -> given -> text.toUpperCase(Locale.ROOT);
            case "capitalize" -> given -> capitalize(text);
            case "title" -> given -> title(text);
            case "swapcase" -> given -> StringUtils.swapCase(text);
            case "strip" -> given -> strip(text, given.get(0, "chars", null));
            case "lstrip" -> given -> StringUtils.stripStart(text, blanksOr(given.get(0, "chars", null)));
            case "rstrip" -> given -> StringUtils.stripEnd(text, blanksOr(given.get(0, "chars", null)));
            case "removeprefix" -> given -> Strings.CS.removeStart(text, text(given, 0, "prefix"));
            case "removesuffix" -> given -> Strings.CS.removeEnd(text, text(given, 0, "suffix"));
            case "replace" ->
                given -> replace(text, text(given, 0, "old"), text(given, 1, "new"), given.integer(2, "count", -1));
            case "join" -> given -> join(text, Python.list(given.require(0, "iterable")));
            case "format" -> given -> BraceFormat.format(text, given.positional(), given.named());
            case "format_map" -> given -> BraceFormat.format(text, List.of(), DictMethods.dict(given));
            case "split" -> given -> split(text, given.get(0, "sep", null), given.integer(1, "maxsplit", -1));
            case "rsplit" -> given -> splitFromRight(text, given.get(0, "sep", null), given.integer(1, "maxsplit", -1));
            case "splitlines" -> given -> lines(text, given.flag(0, "keepends", false));
            case "partition" -> given -> partition(text, text(given, 0, "sep"), false);
            case "rpartition" -> given -> partition(text, text(given, 0, "sep"), true);
            case "startswith" -> given -> choices(given.require(0, "prefix")).anyMatch(window(text, given)::startsWith);
            case "endswith" -> given -> choices(given.require(0, "suffix")).anyMatch(window(text, given)::endsWith);
            case "find", "rfind", "index", "rindex" -> given -> search(text, name, given);
            case "count" -> given -> count(window(text, given), text(given, 0, "sub"));
            case "ljust" -> given -> pad(text, '<', given);
            case "rjust" -> given -> pad(text, '>', given);
            case "center" -> given -> center(text, given.integer(0, "width", 0), str(given.get(1, "fillchar", " ")));
            case "zfill" -> given -> zeroFill(text, given.integer(0, "width", 0));
            case "expandtabs" -> given -> expandTabs(text, given.integer(0, "tabsize", 8));
            case "encode", "decode" -> given -> text;
            default -> question(text, name);
        };
    }

    private static @Nullable JinjaFunction question(String text, String name) {
        return switch (name) {
            case "isdigit", "isdecimal", "isnumeric" -> given -> isAll(text, Character::isDigit);
            case "isalpha" -> given -> isAll(text, Character::isLetter);
            case "isalnum" -> given -> isAll(text, Character::isLetterOrDigit);
            case "isspace" -> given -> isAll(text, TextMethods::isBlank);
            case "isascii" -> given -> text.chars().allMatch(character -> character < 128);
            case "isprintable" -> given -> text.chars().noneMatch(Character::isISOControl);
            case "isidentifier" ->
                given -> isAll(text, character -> character == '_' || Character.isLetterOrDigit(character))
                        && !Character.isDigit(text.charAt(0));
            case "islower" -> given -> isLower(text);
            case "isupper" -> given -> isUpper(text);
            case "istitle" ->
                given -> text.chars().anyMatch(Character::isUpperCase)
                        && title(text).equals(text);
            default -> null;
        };
    }

    /** An argument that Python takes only as text. */
    private static String text(CallArguments given, int index, String name) {
        if (given.require(index, name) instanceof String text) {
            return text;
        }
        throw error(Python.describe(Undefined.refuse(given.require(index, name))) + " is given for '" + name
                + "', which must be text.");
    }

    private static boolean isAll(String text, IntPredicate test) {
        return !text.isEmpty() && text.codePoints().allMatch(test);
    }

    private static boolean isBlank(int character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }

    public static boolean isLower(String text) {
        return text.chars().anyMatch(Character::isLowerCase) && text.chars().noneMatch(Character::isUpperCase);
    }

    public static boolean isUpper(String text) {
        return text.chars().anyMatch(Character::isUpperCase) && text.chars().noneMatch(Character::isLowerCase);
    }

    public static String capitalize(String text) {
        return StringUtils.capitalize(text.toLowerCase(Locale.ROOT));
    }

    private static String title(String text) {
        StringBuilder titled = new StringBuilder();
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            titled.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toTitleCase(character));
            inWord = Character.isLetter(character);
        }
        return titled.toString();
    }

    public static String strip(String text, @Nullable Object characters) {
        return StringUtils.strip(text, blanksOr(characters));
    }

    private static String blanksOr(@Nullable Object characters) {
        return characters == null ? " \t\n\r\f\013\u00a0\u0085\u2002\u2003\u2009\u202f\u3000" : str(characters);
    }

    public static String replace(String text, String old, String fresh, int most) {
        long found = count(text, old);
        long replaced = most < 0 ? found : Math.min(found, most);
        Sizes.checkText(text.length() + replaced * (fresh.length() - old.length()));
        if (replaced == found) {
            return text.replace(old, fresh);
        }
        return old.isEmpty() && most > 0
                ? text.substring(0, most - 1).replace("", fresh) + text.substring(most - 1)
                : Strings.CS.replace(text, old, fresh, most);
    }

    /** Replaces each match with plain text, and stops as soon as the result is too long. */
    static String replaceAll(String text, Pattern pattern, Function<MatchResult, String> replacement) {
        StringBuilder out = new StringBuilder();
        Matcher found = pattern.matcher(text);
        while (found.find()) {
            found.appendReplacement(out, Matcher.quoteReplacement(replacement.apply(found)));
            Sizes.checkText(out.length());
        }
        return found.appendTail(out).toString();
    }

    private static long count(String text, String part) {
        return part.isEmpty() ? text.length() + 1 : StringUtils.countMatches(text, part);
    }

    public static String join(String separator, List<?> parts) {
        StringJoiner joined = new StringJoiner(separator);
        for (Object part : parts) {
            Sizes.checkText(joined.add(str(part)).length());
        }
        return joined.toString();
    }

    public static List<String> split(String text, @Nullable Object separator, int most) {
        if (separator == null) {
            return words(text, most);
        }
        String mark = str(separator);
        if (mark.isEmpty()) {
            throw error("A text cannot be split at an empty separator.");
        }
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (int at = text.indexOf(mark); at >= 0 && parts.size() != most; at = text.indexOf(mark, from)) {
            parts.add(text.substring(from, at));
            Sizes.checkItems(parts.size());
            from = at + mark.length();
        }
        parts.add(text.substring(from));
        return parts;
    }

    private static List<String> words(String text, int most) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            int from = at++;
            if (!isBlank(text.charAt(from))) {
                while (at < text.length() && (words.size() == most || !isBlank(text.charAt(at)))) {
                    at++;
                }
                words.add(text.substring(from, at));
            }
        }
        return words;
    }

    private static List<String> splitFromRight(String text, @Nullable Object separator, int most) {
        List<String> parts =
                split(StringUtils.reverse(text), separator == null ? null : StringUtils.reverse(str(separator)), most);
        parts.replaceAll(StringUtils::reverse);
        Collections.reverse(parts);
        return parts;
    }

    public static List<String> lines(String text, boolean keepsEnds) {
        List<String> lines = new ArrayList<>();
        for (Matcher line = LINE.matcher(text); line.find() && line.start() < text.length(); ) {
            lines.add(line.group(keepsEnds ? 0 : 1));
            Sizes.checkItems(lines.size());
        }
        return lines;
    }

    private static Tuple partition(String text, String separator, boolean fromRight) {
        int at = fromRight ? text.lastIndexOf(separator) : text.indexOf(separator);
        if (at < 0) {
            return fromRight ? Tuple.of("", "", text) : Tuple.of(text, "", "");
        }
        return Tuple.of(text.substring(0, at), separator, text.substring(at + separator.length()));
    }

    private static Stream<String> choices(@Nullable Object given) {
        return given instanceof String one
                ? Stream.of(one)
                : Python.list(Undefined.refuse(given)).stream().map(Python::str);
    }

    /** The part of a text between the arguments {@code start} and {@code end}. */
    private static String window(String text, CallArguments given) {
        return given.has(1, "start")
                ? str(Members.slice(text, given.get(1, "start", null), given.get(2, "end", null), null))
                : text;
    }

    private static long search(String text, String method, CallArguments given) {
        String window = window(text, given);
        String part = text(given, 0, "sub");
        int at = method.startsWith("r") ? window.lastIndexOf(part) : window.indexOf(part);
        if (at >= 0) {
            return (long) Python.length(Members.slice(text, null, given.integer(1, "start", 0), null))
                    + window.codePointCount(0, at);
        } else if (method.endsWith("index")) {
            throw error("The text does not hold what index looks for.");
        }
        return -1;
    }

    private static String pad(String text, char align, CallArguments given) {
        return pad(text, align, given.integer(0, "width", 0), str(given.get(1, "fillchar", " ")));
    }

    /** Fills a text to a width. {@code align} is one of {@code <}, {@code >} and {@code ^}. */
    static String pad(String text, char align, int width, String fill) {
        int missing = Math.max(0, width - Python.length(text));
        Sizes.checkText((long) missing * fill.length());
        int before = switch (align) {
            case '<' -> 0;
            case '^' -> missing / 2;
            default -> missing;
        };
        return fill.repeat(before) + text + fill.repeat(missing - before);
    }

    /** Where the filling is odd, an odd width puts the extra character first. */
    public static String center(String text, int width, String fill) {
        int missing = width - Python.length(text);
        return pad(missing > 0 && missing % 2 == 1 && width % 2 == 1 ? fill + text : text, '^', width, fill);
    }

    public static String zeroFill(String text, int width) {
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        return text.substring(0, sign) + pad(text.substring(sign), '>', width - sign, "0");
    }

    private static String expandTabs(String text, int size) {
        StringBuilder expanded = new StringBuilder();
        int lineStart = 0;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character != '\t') {
                expanded.append(character);
                lineStart = character == '\n' ? expanded.length() : lineStart;
            } else if (size > 0) {
                expanded.append(pad("", '<', size - (expanded.length() - lineStart) % size, " "));
                Sizes.checkText(expanded.length());
            }
        }
        return expanded.toString();
    }
}
