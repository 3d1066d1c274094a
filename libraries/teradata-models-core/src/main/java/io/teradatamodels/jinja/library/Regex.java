package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.str;
import static java.util.Objects.requireNonNull;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.RegexLimits;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A compiled pattern of {@code modules.re}. */
public final class Regex implements JinjaObject {
    private static final Pattern REFERENCE = Pattern.compile("(?s)\\\\(?:g<(\\w+)>|([1-9]\\d?)|(.))");
    private static final String SPECIAL = "()[]{}?*+-|^$\\.&~# \t\n\r\013\f";

    private final String source;
    private final Pattern pattern;
    private final Map<String, Integer> names;

    Regex(String source, Pattern pattern, Map<String, Integer> names) {
        this.source = source;
        this.pattern = pattern;
        this.names = names;
    }

    public static JinjaObject module() {
        return new Attributes("modules.re", name -> switch (name) {
            case "compile" -> (JinjaFunction) given -> of(given, 1);
            case "escape" -> (JinjaFunction) given -> escape(given.text(0, "pattern"));
            case "match", "search", "fullmatch", "findall", "finditer" -> function(name, 2);
            case "split" -> function(name, 3);
            case "sub", "subn" -> function(name, 4);
            default -> RegexSyntax.flag(name).map(Integer::longValue).orElse(null);
        });
    }

    /** A function of the module is the pattern's method, with the pattern first and the flags last. */
    private static JinjaFunction function(String name, int placeOfFlags) {
        return given -> {
            CallArguments rest = new CallArguments(
                    given.positional().stream().limit(placeOfFlags).skip(1).toList(), given.named(), given.position());
            return requireNonNull(of(given, placeOfFlags).method(name)).call(rest);
        };
    }

    private static Regex of(CallArguments given, int placeOfFlags) {
        return given.require(0, "pattern") instanceof Regex compiled
                ? compiled
                : RegexSyntax.compile(given.text(0, "pattern"), given.integer(placeOfFlags, "flags", 0));
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        text.chars()
                .forEach(character -> escaped.append(SPECIAL.indexOf(character) >= 0 ? "\\" : "")
                        .append((char) character));
        return escaped.toString();
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "pattern" -> source;
            case "groups" -> (long) pattern.matcher("").groupCount();
            case "groupindex" -> names;
            default -> Objects.requireNonNullElseGet(method(name), () -> Undefined.in(this, name));
        };
    }

    private @Nullable JinjaFunction method(String name) {
        return switch (name) {
            case "match" -> given -> first(given, Matcher::lookingAt);
            case "search" -> given -> first(given, Matcher::find);
            case "fullmatch" -> given -> first(given, Matcher::matches);
            case "finditer" -> given -> new Generator(all(text(given, 0), 0));
            case "findall" ->
                given -> new ArrayList<>(
                        all(text(given, 0), 0).stream().map(RegexMatch::found).toList());
            case "split" -> given -> split(text(given, 0), given.integer(1, "maxsplit", 0));
            case "sub" -> given -> substitute(given).get(0);
            case "subn" -> this::substitute;
            default -> null;
        };
    }

    private static String text(CallArguments given, int index) {
        if (given.require(index, "string") instanceof String text) {
            return text;
        }
        throw error(Python.describe(Undefined.refuse(given.require(index, "string")))
                + " is not text, so a regular expression cannot search it.");
    }

    private @Nullable RegexMatch first(CallArguments given, Predicate<Matcher> search) {
        Matcher matcher = RegexLimits.matcher(pattern, text(given, 0));
        return search.test(matcher) ? new RegexMatch(matcher.toMatchResult(), names) : null;
    }

    /** The first so many matches, or all for 0. */
    private List<RegexMatch> all(String text, int most) {
        List<RegexMatch> matches = new ArrayList<>();
        Matcher matcher = RegexLimits.matcher(pattern, text);
        while ((most == 0 || matches.size() < most) && matcher.find()) {
            matches.add(new RegexMatch(matcher.toMatchResult(), names));
            Sizes.checkItems(4L * matches.size());
        }
        return matches;
    }

    private List<@Nullable Object> split(String text, int most) {
        List<@Nullable Object> parts = new ArrayList<>();
        int from = 0;
        for (RegexMatch match : all(text, most)) {
            parts.add(text.substring(from, match.result().start()));
            parts.addAll(match.groups(null));
            from = match.result().end();
        }
        parts.add(text.substring(from));
        return parts;
    }

    /** {@code re.sub}, with text for the replacement. */
    public static String substitute(String pattern, String replacement, String text) {
        return str(RegexSyntax.compile(pattern, 0)
                .substitute(text, 0, match -> expand(replacement, match))
                .get(0));
    }

    private Tuple substitute(CallArguments given) {
        Object replacement = given.require(0, "repl");
        return substitute(
                text(given, 1),
                given.integer(2, "count", 0),
                match -> replacement instanceof JinjaFunction function
                        ? str(function.call(given.of(match)))
                        : expand(str(replacement), match));
    }

    /** The new text, and how many matches were replaced. */
    private Tuple substitute(String text, int most, Function<RegexMatch, String> replacement) {
        List<RegexMatch> matches = all(text, most);
        StringBuilder out = new StringBuilder();
        int from = 0;
        for (RegexMatch match : matches) {
            out.append(text, from, match.result().start());
            out.append(replacement.apply(match));
            Sizes.checkText(out.length());
            from = match.result().end();
        }
        return Tuple.of(out.append(text, from, text.length()).toString(), (long) matches.size());
    }

    static String expand(String template, RegexMatch match) {
        return REFERENCE.matcher(template).replaceAll(reference -> {
            String group = reference.group(1) == null ? reference.group(2) : reference.group(1);
            if (group == null) {
                int escape = "nrt\\".indexOf(reference.group(3));
                return Matcher.quoteReplacement(
                        escape < 0 ? reference.group() : "\n\r\t\\".substring(escape, escape + 1));
            }
            return Matcher.quoteReplacement(
                    Objects.toString(match.group(StringUtils.isNumeric(group) ? new BigInteger(group) : group), ""));
        });
    }

    @Override
    public String toString() {
        return "re.compile(" + Python.repr(source) + ")";
    }
}
