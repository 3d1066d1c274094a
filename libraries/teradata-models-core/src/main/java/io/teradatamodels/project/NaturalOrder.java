package io.teradatamodels.project;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Orders names as people number them: {@code d_9} comes before {@code d_10}. */
public final class NaturalOrder implements Comparator<String> {
    private static final Pattern PART = Pattern.compile("(\\d+)|\\D");

    @Override
    public int compare(String left, String right) {
        Matcher one = PART.matcher(left);
        Matcher other = PART.matcher(right);
        while (true) {
            boolean oneGoesOn = one.find();
            boolean otherGoesOn = other.find();
            if (!oneGoesOn || !otherGoesOn) {
                return oneGoesOn == otherGoesOn ? left.compareTo(right) : Boolean.compare(oneGoesOn, otherGoesOn);
            }
            int order = one.group(1) != null && other.group(1) != null
                    ? new BigInteger(one.group()).compareTo(new BigInteger(other.group()))
                    : one.group().compareTo(other.group());
            if (order != 0) {
                return order;
            }
        }
    }
}
