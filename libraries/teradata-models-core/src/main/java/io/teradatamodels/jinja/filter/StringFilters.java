package io.teradatamodels.jinja.filter;

import static io.teradatamodels.jinja.Python.str;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.DictMethods;
import io.teradatamodels.jinja.python.Members;
import io.teradatamodels.jinja.python.PercentFormat;
import io.teradatamodels.jinja.python.TextMethods;
import io.teradatamodels.jinja.python.ValueOperations;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** The filters on text. Each first makes text of its value. */
final class StringFilters {
    private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern TAG = Pattern.compile("(?s)<!--.*?-->|<[^>]*+>");
    private static final Pattern ADDRESS = Pattern.compile("(?<![^\\s(])(https?://|www\\.)[^\\s]*[^\\s.,)]");

    private StringFilters() {}

    static @Nullable Filter find(String name) {
        return switch (name) {
            case "lower" -> (value, given) -> str(value).toLowerCase(Locale.ROOT);
            case "upper" -> (value, given) -> str(value).toUpperCase(Locale.ROOT);
            case "capitalize" -> (value, given) -> TextMethods.capitalize(str(value));
            case "title" -> (value, given) -> WordUtils.capitalizeFully(str(value), " \t\n\r-([{<".toCharArray());
            case "trim" -> (value, given) -> TextMethods.strip(str(value), given.get(0, "chars", null));
            case "replace" ->
                (value, given) -> TextMethods.replace(
                        str(value), given.text(0, "old"), given.text(1, "new"), given.integer(2, "count", -1));
            case "format" ->
                (value, given) -> PercentFormat.format(
                        str(value), given.named().isEmpty() ? new Tuple(given.positional()) : given.named());
            case "center" -> (value, given) -> TextMethods.center(str(value), given.integer(0, "width", 80), " ");
            case "indent" -> (value, given) -> indent(str(Undefined.refuse(value)), given);
            case "truncate" -> (value, given) -> truncate(str(value), given);
            case "wordwrap" -> (value, given) -> wrap(str(value), given);
            case "wordcount" ->
                (value, given) -> WORD.matcher(str(value)).results().count();
            case "escape", "e", "forceescape" -> (value, given) -> escape(value);
            case "striptags" ->
                (value, given) -> StringEscapeUtils.unescapeHtml4(
                        StringUtils.normalizeSpace(TAG.matcher(str(value)).replaceAll("")));
            case "urlencode" -> (value, given) -> encode(value);
            case "urlize" -> (value, given) -> links(escape(value));
            case "xmlattr" -> StringFilters::xmlAttributes;
            default -> null;
        };
    }

    private static String indent(String text, CallArguments given) {
        Object width = given.get(0, "width", 4L);
        String margin = str(width instanceof String ? width : ValueOperations.apply("*", " ", width));
        boolean blankToo = given.flag(2, "blank", false);
        List<String> lines = TextMethods.lines(text + "\n", false);
        Sizes.checkText((long) lines.size() * margin.length());
        for (int i = 0; i < lines.size(); i++) {
            if (i == 0
                    ? given.flag(1, "first", false)
                    : blankToo || !lines.get(i).isEmpty()) {
                lines.set(i, margin + lines.get(i));
            }
        }
        return TextMethods.join("\n", lines);
    }

    private static String truncate(String text, CallArguments given) {
        int length = given.integer(0, "length", 255);
        String end = str(given.get(2, "end", "..."));
        if (text.length() <= (long) length + given.integer(3, "leeway", 5)) {
            return text;
        }
        String kept = StringUtils.left(text, length - end.length());
        return (given.flag(1, "killwords", false) ? kept : StringUtils.substringBeforeLast(kept, " ")) + end;
    }

    private static String wrap(String text, CallArguments given) {
        String lineEnd = str(Objects.requireNonNullElse(given.get(2, "wrapstring", null), "\n"));
        return TextMethods.join(
                lineEnd,
                TextMethods.lines(text, false).stream()
                        .flatMap(line -> Stream.of(WordUtils.wrap(
                                        line,
                                        given.integer(0, "width", 79),
                                        "\n",
                                        given.flag(1, "break_long_words", true))
                                .split("\n", -1)))
                        .toList());
    }

    private static String escape(@Nullable Object value) {
        return StringUtils.replaceEach(str(value), new String[] {"&", "<", ">", "\"", "'"}, new String[] {
            "&amp;", "&lt;", "&gt;", "&#34;", "&#39;"
        });
    }

    private static String encode(@Nullable Object value) {
        if (value instanceof String || !Python.isIterable(value)) {
            return inQuery(value).replace("+", "%20").replace("%2F", "/");
        }
        return (value instanceof Map<?, ?> map ? DictMethods.items(map) : Python.list(value))
                .stream()
                        .map(pair -> inQuery(Members.item(pair, 0)) + "=" + inQuery(Members.item(pair, 1)))
                        .collect(joining("&"));
    }

    private static String inQuery(@Nullable Object value) {
        return URLEncoder.encode(str(value), StandardCharsets.UTF_8)
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    private static String links(String text) {
        return ADDRESS.matcher(text)
                .replaceAll(address -> address.group(1).equals("www.")
                        ? "<a href=\"https://$0\" rel=\"noopener\">$0</a>"
                        : "<a href=\"$0\" rel=\"noopener\">$0</a>");
    }

    private static String xmlAttributes(@Nullable Object value, CallArguments given) {
        String attributes = DictMethods.dict(given.of(value)).entrySet().stream()
                .filter(entry -> entry.getValue() != null && !(entry.getValue() instanceof Undefined))
                .map(entry -> " " + escape(entry.getKey()) + "=\"" + escape(entry.getValue()) + '"')
                .collect(joining());
        return given.flag(0, "autospace", true) ? attributes : attributes.stripLeading();
    }
}
