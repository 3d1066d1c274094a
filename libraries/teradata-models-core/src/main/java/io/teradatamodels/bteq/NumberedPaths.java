package io.teradatamodels.bteq;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether the paths of two scripts state the order in which they run. */
public final class NumberedPaths {
    private static final Pattern NUMBER = Pattern.compile("\\d++");

    private NumberedPaths() {}

    /** Whether the first place at which they differ is a number in both, and the first path has the lower one. */
    public static boolean isBefore(String first, String second) {
        Matcher one = NUMBER.matcher(first);
        Matcher other = NUMBER.matcher(second);
        int oneEnd = 0;
        int otherEnd = 0;
        while (one.find()
                && other.find()
                && first.substring(oneEnd, one.start()).equalsIgnoreCase(second.substring(otherEnd, other.start()))) {
            int order = new BigInteger(one.group()).compareTo(new BigInteger(other.group()));
            if (order != 0) {
                return order < 0;
            }
            oneEnd = one.end();
            otherEnd = other.end();
        }
        return false;
    }
}
