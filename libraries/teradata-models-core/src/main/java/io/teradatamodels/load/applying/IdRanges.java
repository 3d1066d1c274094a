package io.teradatamodels.load.applying;

import static java.util.stream.Collectors.toSet;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The ids of a file's known rows, of the other stored rows, and of its new rows. The rows of an overlap are numbered like the rest. Standing rows have
 * a range of their own, as FEE1 has among T101 and T102, or 900 among 1 to 60.
 */
record IdRanges(List<String> known, List<String> stored, List<String> fresh) {
    /** Up to {@code unseen} other ids may be in the range of the known ones, for the standing rows that a sample has missed. */
    boolean knownStandApart(int unseen) {
        return haveOwnRange(spelling(), unseen) || haveOwnRange(sideOfWidestGap(), unseen);
    }

    private boolean haveOwnRange(Predicate<String> range, int unseen) {
        return known.stream().allMatch(range)
                && others().filter(range).count() <= unseen
                && !stored.stream().allMatch(range)
                && !fresh.stream().allMatch(range);
    }

    private Predicate<String> spelling() {
        // Random ids all differ in their letters, so only their length says something.
        if (2 * others().map(IdRanges::letters).distinct().count() > others().count()) {
            Set<Integer> lengths = others().map(String::length).collect(toSet());
            return id -> lengths.size() > 1 || !lengths.contains(id.length());
        }
        Set<String> letters = known.stream().map(IdRanges::letters).collect(toSet());
        return id -> letters.contains(letters(id));
    }

    private Predicate<String> sideOfWidestGap() {
        List<BigInteger> numbers = Stream.concat(known.stream(), others())
                .map(IdRanges::number)
                .distinct()
                .sorted()
                .toList();
        List<BigInteger> gaps = IntStream.range(1, numbers.size())
                .mapToObj(place -> numbers.get(place).subtract(numbers.get(place - 1)))
                .toList();
        BigInteger widest = gaps.stream().reduce(BigInteger.ZERO, BigInteger::max);
        if (Collections.frequency(gaps, widest) != 1) {
            return id -> true;
        }
        BigInteger below = numbers.get(gaps.indexOf(widest));
        Predicate<String> isLow = id -> number(id).compareTo(below) <= 0;
        return isLow.test(known.get(0)) ? isLow : isLow.negate();
    }

    private Stream<String> others() {
        return Stream.concat(stored.stream(), fresh.stream());
    }

    private static String letters(String id) {
        return id.replaceAll("\\P{L}", "");
    }

    private static BigInteger number(String id) {
        return new BigInteger("0" + StringUtils.getDigits(id));
    }
}
