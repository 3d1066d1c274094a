package io.teradatamodels.template;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What can be told of macros from text alone, without parsing it. */
public final class MacroText {
    private static final Pattern CALL = Pattern.compile("(?:#@?\\{?|\\$!?\\{?macros\\.)(\\w+)");
    private static final Pattern MACRO = Pattern.compile("#\\{?macro}?\\s*\\(\\s*(\\w+)");

    private MacroText() {}

    /** Each macro of a file, with its text up to the next. */
    public static Map<String, SourceText> split(SourceText file) {
        List<MatchResult> starts = MACRO.matcher(file.content()).results().toList();
        Map<String, SourceText> texts = new LinkedHashMap<>();
        for (int i = 0; i < starts.size(); i++) {
            String text = file.content()
                    .substring(
                            starts.get(i).start(),
                            i + 1 < starts.size()
                                    ? starts.get(i + 1).start()
                                    : file.content().length());
            // Comment lines at the end describe the next macro, so they are cut off.
            texts.put(
                    starts.get(i).group(1),
                    new SourceText(
                            file.position(starts.get(i).start()), text.replaceFirst("(?:\\n\\s*+##.*+)*+\\s*+$", "")));
        }
        return texts;
    }

    static List<String> namesIn(SourceText file) {
        return MACRO.matcher(file.content())
                .results()
                .map(macro -> macro.group(1))
                .toList();
    }

    /** The names that some text may call as macros, in whichever branch. */
    public static Set<String> calls(String text) {
        Set<String> called = new HashSet<>();
        Matches.startingWith(List.of("#", "$"), CALL, text).forEach(call -> called.add(call.group(1)));
        return called;
    }

    static Position positionOf(String macro, SourceText file) {
        return split(file).getOrDefault(macro, file).start();
    }
}
