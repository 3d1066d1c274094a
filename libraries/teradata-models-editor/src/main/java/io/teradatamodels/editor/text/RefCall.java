package io.teradatamodels.editor.text;

import io.teradatamodels.project.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A ref or a source whose names are literals, in a template or in YAML. {@code name} is the last of them, without its quotes. */
public record RefCall(Place place, Place name, Reference reference) {
    private static final Pattern CALL = Pattern.compile(
            "\\b(?<kind>ref|source)}?\\s*+\\(\\s*+(?:['\"]++(?<qualifier>[^'\"\\n]++)['\"]++[\\s,]++(?=['\"]))?['\"]++(?<name>[^'\"\\n]++)['\"]++"
                    + "(?:[\\s,]++\\{?\\s*+['\"]?(?:version|v)['\"]?\\s*+[=:]\\s*+['\"]?(?<version>[\\w.]++)['\"]?\\s*+}?)?\\s*+\\)");

    /** Those of every branch, whether or not it is taken. */
    public static List<RefCall> in(Document document) {
        List<RefCall> calls = new ArrayList<>();
        for (Matcher call = CALL.matcher(document.text()); call.find(); ) {
            Reference reference = new Reference(
                    call.group("kind").equals("source"),
                    StringUtils.defaultString(call.group("qualifier")),
                    call.group("name"),
                    StringUtils.defaultString(call.group("version")));
            calls.add(new RefCall(
                    document.place(call.start(), call.end()),
                    document.place(call.start("name"), call.end("name")),
                    reference));
        }
        return calls;
    }
}
