package io.teradatamodels.template;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a pattern whose every match starts with one of a few texts. To try it only there is several times faster than to search with it. */
public final class Matches {
    private Matches() {}

    /** The matches that a search would find, in order. */
    public static List<MatchResult> startingWith(List<String> starts, Pattern pattern, String text) {
        if (text.isEmpty()) {
            return List.of();
        }
        BitSet places = new BitSet(text.length());
        for (String start : starts) {
            for (int place = text.indexOf(start); place >= 0; place = text.indexOf(start, place + 1)) {
                places.set(place);
            }
        }
        if (places.isEmpty()) {
            return List.of();
        }
        List<MatchResult> matches = new ArrayList<>();
        Matcher matcher = pattern.matcher(text).useTransparentBounds(true);
        int place = places.nextSetBit(0);
        while (place >= 0) {
            boolean found = matcher.region(place, text.length()).lookingAt();
            if (found) {
                matches.add(matcher.toMatchResult());
            }
            place = places.nextSetBit(found ? matcher.end() : place + 1);
        }
        return matches;
    }
}
