package io.teradatamodels.template;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Reference;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlScanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Hides SQL from Velocity. Before Velocity sees a template, each character of plain SQL that it might take for its own
 * syntax is swapped for one of the {@link Placeholders}. The text keeps its length, so positions stay the same.
 */
final class SqlShield {
    private static final Set<String> BARE = Set.of("else", "end", "stop", "break");
    private static final Set<String> BLOCKS = Set.of("if", "foreach", "macro", "define", "capture");
    private static final Map<String, String> OF_OTHER_LANGUAGES = Map.of(
            "endif",
            "#end",
            "endfor",
            "#end",
            "endforeach",
            "#end",
            "endmacro",
            "#end",
            "elif",
            "#elseif(condition)",
            "elsif",
            "#elseif(condition)");
    private static final Pattern AFTER_LAST_ELEMENT = Pattern.compile("(?:\\s|(?:##|--) [^\\n]*+)*+[\\]})]");

    private static final Pattern SPLIT_DIRECTIVE = Pattern.compile("#else if ?\\(|#end if[ \\t]*(?:\\n|$)");

    private static final Pattern DIRECTIVE = Pattern.compile("#@?(?:\\{(\\w+)}|([A-Za-z_]\\w*))([ \\t]*\\()?");
    private static final Pattern REFERENCE = Pattern.compile("\\$!?(\\{)?([A-Za-z_]\\w*)");
    private static final Pattern CURRENCY_FORMAT = Pattern.compile("[Zz9]+|[ZG][ZG9D]*");
    private static final Pattern MEMBER = Pattern.compile("\\.[A-Za-z_]\\w*");
    private static final Pattern CHARACTER_CLASS = Pattern.compile("#\\[\\[:[a-z]+:]");
    private static final Pattern CHARACTER_CODE = Pattern.compile("\\\\u\\p{XDigit}{4}");
    private static final Pattern DECLARATION = Pattern.compile(
            "#\\{?(?:set|foreach|define|capture)}?\\s*\\(\\s*\\$!?\\{?(\\w+)|#\\{?macro}?\\s*\\((?:'[^']*+'|\"[^\"]*+\"|[^)'\"]++)*+");

    /** Velocity's lexer may drop or misread these where they follow a reference or a directive. */
    private static final String FOLLOWERS = "|(){}.!*@";

    private final SourceText source;
    private final String text;
    private final char[] shielded;
    private final Set<String> callable;
    private final Set<String> declared = new HashSet<>();
    private final List<Reference> references = new ArrayList<>();

    /** {@code callable} names every directive and macro. */
    SqlShield(SourceText source, Set<String> callable) {
        this.source = source;
        this.text = source.content();
        this.shielded = text.toCharArray();
        this.callable = callable;
        for (MatchResult declaration : Matches.startingWith(List.of("#"), DECLARATION, text)) {
            Matches.startingWith(List.of("$"), REFERENCE, declaration.group())
                    .forEach(name -> declared.add(name.group(2)));
        }
        new Scan(text.length(), false).from(0);
    }

    String text() {
        return new String(shielded);
    }

    /** The refs and sources with literal names, in every branch. */
    List<Reference> references() {
        return references;
    }

    /**
     * One pass over SQL: a whole template, or the inside of a double-quoted Velocity string. It follows quotes a
     * character at a time, because references and directives may stand inside them and have quotes of their own.
     */
    private final class Scan {
        private final int end;
        private final boolean inVelocityString;

        /** Whether the scan is in code, in an SQL string or in a quoted name. */
        private SqlScanner.Kind inside = SqlScanner.Kind.CODE;

        private int quoteStart;
        private int openBlocks;
        private int blocksBeforeQuote;

        /** Where the last reference or directive ended. */
        private int templateEnd = -1;

        Scan(int end, boolean inVelocityString) {
            this.end = end;
            this.inVelocityString = inVelocityString;
        }

        void from(int start) {
            for (int at = start; at < end; ) {
                at = step(at);
            }
        }

        private int step(int at) {
            SqlScanner.Kind starting = SqlScanner.kindAt(text, at);
            if (starting.isComment() && !inSqlQuotes()) {
                return hide(at, Math.min(end, SqlScanner.segmentAt(text, at).end()));
            }
            if (starting.isQuoted()) {
                openOrCloseQuote(at, starting);
                return at + 1;
            }
            return switch (text.charAt(at)) {
                case '\\' -> backslash(at);
                case '#' -> hash(at);
                case '$' -> isReference(at, at) ? endTemplate(reference(at, end)) : hide(at, at + 1);
                default -> hide(at, at + 1);
            };
        }

        private void openOrCloseQuote(int at, SqlScanner.Kind kind) {
            if (!inSqlQuotes()) {
                inside = kind;
                quoteStart = at;
                blocksBeforeQuote = openBlocks;
            } else if (inside == kind) {
                inside = SqlScanner.Kind.CODE;
            }
        }

        private boolean inSqlQuotes() {
            return inside.isQuoted();
        }

        private boolean isQuoted() {
            return inVelocityString || inSqlQuotes();
        }

        /**
         * A backslash before $ or # is an escape. Inside quotes it may also be the user's own text, as in a regular
         * expression, so there it is an escape only if what follows would otherwise be template.
         */
        private int backslash(int at) {
            int next = at + 1;
            boolean beforeSign = next < end && (text.charAt(next) == '$' || text.charAt(next) == '#');
            if (beforeSign && (!isQuoted() || isReference(next, at) || isDirective(next, at) || isVerbatim(next))) {
                shielded[at] = Placeholders.NOTHING;
                return hide(next, next + 1);
            }
            if (beforeSign) {
                return hide(at, next + 1);
            }
            boolean velocityEscape = inVelocityString && !inSqlQuotes() && lookingAt(CHARACTER_CODE, at);
            return velocityEscape ? next : hide(at, next);
        }

        private int hash(int at) {
            if (isVelocityComment(at)) {
                // Velocity would drop the comment's line break too, and join the words around it.
                int stop = after(text.startsWith("#*", at) ? "*#" : "\n", at + 2);
                IntStream.range(at, stop)
                        .filter(i -> shielded[i] != '\n')
                        .forEach(i -> shielded[i] = Placeholders.NOTHING);
                templateEnd = stop;
                return stop;
            }
            if (isVerbatim(at)) {
                return endTemplate(after("]]#", at + 3));
            }
            Matcher directive = DIRECTIVE.matcher(text).region(at, end);
            if (!directive.lookingAt()) {
                return hide(at, at + 1);
            }
            String name = nameOf(directive);
            if (isDirective(at, at)) {
                return endTemplate(directive(directive, name));
            }
            if (OF_OTHER_LANGUAGES.containsKey(name) && openBlocks > blocksOutsideQuotes()) {
                throw new DiagnosticException(
                        source.position(at),
                        "Velocity has no #" + name + ".",
                        "Write " + OF_OTHER_LANGUAGES.get(name) + ".");
            }
            if (isCallOfUnknownMacro(at, directive)) {
                throw new DiagnosticException(
                        source.position(at),
                        "There is no macro or directive #" + name + ".",
                        Suggestions.hint(name, callable, "Define it in src/main/macros, or write \\# for a plain #."));
            }
            return hide(at, at + 1);
        }

        private int blocksOutsideQuotes() {
            return inSqlQuotes() ? blocksBeforeQuote : 0;
        }

        /** In a hook's string, or with a blank before its parenthesis, it is a call only if it is nearly a macro's name. */
        private boolean isCallOfUnknownMacro(int at, Matcher directive) {
            if (directive.group(3) == null || inSqlQuotes() || isInWord(at)) {
                return false;
            }
            return (directive.group(3).equals("(") && !inVelocityString)
                    || (nameOf(directive).length() > 3
                            && Suggestions.closest(nameOf(directive), callable).isPresent());
        }

        private int directive(Matcher directive, String name) {
            if (BARE.contains(name)) {
                if (!isQuoted() && directive.group(1) == null && lookingAt(SPLIT_DIRECTIVE, directive.start())) {
                    throw new DiagnosticException(
                            source.position(directive.start()),
                            "The 'if' after #" + name + " would go into the SQL.",
                            name.equals("end") ? "Write #end alone." : "Write #elseif(condition).");
                }
                if (name.equals("end")) {
                    openBlocks--;
                }
                return directive.end() - StringUtils.length(directive.group(3));
            }
            if (BLOCKS.contains(name) || directive.group().startsWith("#@")) {
                openBlocks++;
            }
            int stop = arguments(directive.end() - 1, end);
            Reference.parse(name + text.substring(directive.end() - 1, stop)).ifPresent(references::add);
            return stop;
        }

        /**
         * Whether a Velocity comment starts here. It must be told from Teradata's names, which may hold {@code #}, as
         * in {@code acct##}, {@code ##work} and {@code qty#*2}.
         */
        private boolean isVelocityComment(int at) {
            if (isQuoted()) {
                return false;
            }
            if (text.startsWith("##", at)) {
                boolean startsName = at + 2 < end && isNamePart(text.charAt(at + 2)) && text.charAt(at + 2) != '#';
                return !isInWord(at) && !(startsName && followsSql(at));
            }
            int close = text.startsWith("#*", at) ? text.indexOf("*#", at + 2) : -1;
            if (close < 0 || !isInWord(at)) {
                return close >= 0;
            }
            String inside = text.substring(at + 2, close);
            return inside.matches("(?s)\\s(.*\\s)?") && !inside.contains("#*");
        }

        private boolean followsSql(int at) {
            int start = Math.max(templateEnd, text.lastIndexOf('\n', at) + 1);
            return !text.substring(start, at).isBlank();
        }

        /** A regular expression such as {@code '#[[:digit:]]#'} only looks like Velocity's verbatim text. */
        private boolean isVerbatim(int at) {
            return text.startsWith("#[[", at)
                    && text.indexOf("]]#", at + 3) > 0
                    && !(isQuoted() && lookingAt(CHARACTER_CLASS, at));
        }

        /** {@code start} is where the sign would stand without the backslash before it. */
        private boolean isDirective(int at, int start) {
            Matcher directive = DIRECTIVE.matcher(text).region(at, end);
            if (!directive.lookingAt()) {
                return false;
            }
            String name = nameOf(directive);
            if (!BARE.contains(name)) {
                return directive.group(3) != null && callable.contains(name);
            }
            if (directive.group(1) != null) {
                return true;
            }
            boolean belongsToBlock = name.equals("end") || name.equals("else");
            if (inSqlQuotes() && openBlocks <= blocksBeforeQuote) {
                // A block may end inside quotes that it opened, as in #if($quoted)'#end.
                return belongsToBlock && openBlocks > 0 && !quoteClosesFirst(directive.end());
            }
            return !isInWord(start) || (belongsToBlock && openBlocks > 0);
        }

        private boolean quoteClosesFirst(int from) {
            for (int i = from; i < end && text.charAt(i) != '#' && text.charAt(i) != '\n'; i++) {
                if (text.startsWith(inside.closer(), i)) {
                    return true;
                }
            }
            return false;
        }

        /** {@code start} is where the sign would stand without the backslash before it. */
        private boolean isReference(int at, int start) {
            Matcher reference = REFERENCE.matcher(text).region(at, end);
            if (!reference.lookingAt()) {
                return false;
            }
            String name = reference.group(2);
            boolean builtIn = Templates.VARIABLES.contains(name);
            boolean hasMember = lookingAt(MEMBER, reference.end()) || text.startsWith("[", reference.end());
            if (reference.group(1) != null || declared.contains(name) || (builtIn && hasMember)) {
                return true;
            }
            if (inside == SqlScanner.Kind.STRING
                    && (CURRENCY_FORMAT.matcher(name).matches() || (builtIn && start == at && isProse(name)))) {
                return false;
            }
            return !isInWord(start)
                    && !name.equalsIgnoreCase("path")
                    && !name.toUpperCase(Locale.ROOT).startsWith("TD_");
        }

        /** Whether the name of a built-in variable, with no member, is just a word of the open SQL string. */
        private boolean isProse(String name) {
            if (!name.equals("this")) {
                return !name.equals("incremental") && !name.equals("files");
            }
            // Hooks and macros often write $this into a message or into dynamic SQL. In a model's own query, a string
            // that holds it among other words is plain text.
            boolean inQuery = !inVelocityString
                    && source.start().equals(Position.startOf(source.start().file()))
                    && source.start().file().endsWith(".sql");
            return inQuery
                    && text.substring(quoteStart, after("'", quoteStart + 1)).contains(" ");
        }

        private int endTemplate(int at) {
            templateEnd = at;
            return at;
        }

        private boolean isInWord(int at) {
            return at > 0 && at != templateEnd && isNamePart(text.charAt(at - 1)) && !onlySignsBefore(at);
        }

        /** Whether only dollar and hash signs come before, as in {@code '$$amount'}. Those alone do not make a word. */
        private boolean onlySignsBefore(int at) {
            int first = at;
            while (first > Math.max(0, templateEnd) && "$#".indexOf(text.charAt(first - 1)) >= 0) {
                first--;
            }
            return first == 0 || first == templateEnd || !isNamePart(text.charAt(first - 1));
        }

        private boolean lookingAt(Pattern pattern, int at) {
            return pattern.matcher(text).region(at, end).lookingAt();
        }

        private int after(String closer, int from) {
            int found = text.indexOf(closer, from);
            return found < 0 ? end : Math.min(end, found + closer.length());
        }

        private int hide(int start, int stop) {
            for (int i = start; i < stop; i++) {
                char character = text.charAt(i);
                boolean control = character < ' ' && character != '\n' && character != '\t';
                boolean follower = i == templateEnd && FOLLOWERS.indexOf(character) >= 0;
                if (control || follower || character == '$' || character == '#' || character == '\\') {
                    shielded[i] = Placeholders.of(character);
                }
            }
            return stop;
        }
    }

    private static String nameOf(Matcher directive) {
        return requireNonNullElse(directive.group(1), directive.group(2));
    }

    private static boolean isNamePart(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$' || character == '#';
    }

    /** Steps over a reference, with its members and indexes. */
    private int reference(int at, int end) {
        Matcher reference = REFERENCE.matcher(text).region(at, end);
        if (!reference.lookingAt()) {
            return at + 1;
        }
        int position = reference.end();
        Matcher member = MEMBER.matcher(text);
        while (position < end) {
            if (text.charAt(position) == '[') {
                position = arguments(position, end);
            } else if (member.region(position, end).lookingAt()) {
                position = text.startsWith("(", member.end()) ? arguments(member.end(), end) : member.end();
                if (reference.group(2).equals("project")) {
                    Reference.parse(text.substring(member.start() + 1, position))
                            .ifPresent(references::add);
                }
            } else {
                break;
            }
        }
        return reference.group(1) == null ? position : arguments(reference.start(1), end);
    }

    /** Steps over Velocity's own syntax, from an opening bracket of any kind to past the one that closes it. */
    private int arguments(int open, int end) {
        char opener = text.charAt(open);
        char closer = ")]}".charAt("([{".indexOf(opener));
        int depth = 0;
        for (int i = open; i < end; i++) {
            char character = text.charAt(i);
            if (character == '\'' || character == '"') {
                int close = text.indexOf(character, i + 1);
                while (close > 0 && close + 1 < end && text.charAt(close + 1) == character) {
                    close = text.indexOf(character, close + 2);
                }
                if (close < 0 || close >= end) {
                    break;
                }
                if (character == '"') {
                    new Scan(close, true).from(i + 1);
                }
                i = close;
            } else if (text.startsWith("## ", i) || text.startsWith("-- ", i)) {
                // Velocity takes no comment among arguments.
                int stop = text.indexOf('\n', i);
                if (stop < 0 || stop >= end) {
                    break;
                }
                Arrays.fill(shielded, i, stop, ' ');
                i = stop;
            } else if (character == ','
                    && AFTER_LAST_ELEMENT.matcher(text).region(i + 1, end).lookingAt()) {
                // Velocity takes no comma there, and people who write a line for each element leave one.
                shielded[i] = ' ';
            } else if (text.startsWith("$project.", i)) {
                i = reference(i, end) - 1;
            } else if (character == opener && ++depth > SqlParser.MAXIMUM_NESTING) {
                throw new DiagnosticException(
                        source.position(i),
                        "This expression nests more than " + SqlParser.MAXIMUM_NESTING + " deep.",
                        "Split it with #set.");
            } else if (character == closer && --depth == 0) {
                return i + 1;
            }
        }
        throw new DiagnosticException(
                source.position(open),
                "This '" + opener + "' is never closed.",
                "Close it, and every quote inside it.");
    }
}
