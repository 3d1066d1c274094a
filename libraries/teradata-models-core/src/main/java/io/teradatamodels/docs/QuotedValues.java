package io.teradatamodels.docs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides what a message quotes from rows, and keeps the names of objects, without which it would say nothing. */
final class QuotedValues {
    private static final Pattern OPENING_QUOTE = Pattern.compile("(?<!\\w)'");

    /** The wordings in which the server and we quote a name. A match starts at the opening quote. */
    private static final Pattern QUOTED_NAME = Pattern.compile("""
            (?<=\\b(?:Object|Table|View|Database|User|Macro|Procedure|Function|Trigger|Index|Column|Parameter)\\ )
              '[^'\\n]+'
            | (?<=\\b(?:no\\ column|the\\ word|the\\ project|The\\ target|log\\ on\\ to|write_databases\\ of)\\ )
              '[^'\\n]+'
            | '[^'\\n]+'
              (?=\\ is\\ not\\ a\\ (?:table|view|macro|stored\\ procedure)\\b | ,\\ which\\ is\\ not\\ a\\ column\\b)
            """, Pattern.COMMENTS);

    /** What a load takes for a header may be a row, and it is shown without quotes. */
    private static final Pattern HEADER = Pattern.compile("(?s)(?<=Its header has ).*");

    private QuotedValues() {}

    /** A value may itself hold quotes, or look like one of our sentences, so all from the first value to the last quote goes. */
    static String hide(String message) {
        String text = HEADER.matcher(message).replaceFirst("…");
        Matcher opening = OPENING_QUOTE.matcher(text);
        Matcher name = QUOTED_NAME.matcher(text).useTransparentBounds(true);
        for (int from = 0; opening.find(from); from = name.end()) {
            if (!name.region(opening.start(), text.length()).lookingAt()) {
                int last = text.lastIndexOf('\'');
                return text.substring(0, opening.start()) + "'…'"
                        + (last > opening.start() ? text.substring(last + 1) : "");
            }
        }
        return text;
    }
}
