package io.teradatamodels.files;

import java.math.BigDecimal;
import java.math.MathContext;

/** Says which numbers a FLOAT keeps. */
final class Floats {
    /** A double keeps any number of so many digits, unless it is nearly too large or too small. */
    static final int SURE_DIGITS = 15;

    private static final int SURE_EXPONENT = 290;
    private static final int BITS = 53;

    private Floats() {}

    /** Whether the number is printed as an equal one once it is stored. No two such numbers share a double. */
    static boolean readsBack(BigDecimal number) {
        if (hasFewDigits(number)
                || (number.scale() == 0 && number.unscaledValue().bitLength() <= BITS)) {
            return true;
        }
        double stored = number.doubleValue();
        return Double.isFinite(stored)
                && (BigDecimal.valueOf(stored).compareTo(number) == 0 || hasFewDigits(number.stripTrailingZeros()));
    }

    /** Whether it reads back, or is a double that was printed at length, as 0.1 is in {@code 0.10000000000000001}. */
    static boolean holds(BigDecimal number) {
        if (readsBack(number)) {
            return true;
        }
        double stored = number.doubleValue();
        MathContext written = new MathContext(number.stripTrailingZeros().precision());
        return Double.isFinite(stored) && new BigDecimal(stored).round(written).compareTo(number) == 0;
    }

    private static boolean hasFewDigits(BigDecimal number) {
        return number.precision() <= SURE_DIGITS && Math.abs(number.scale()) <= SURE_EXPONENT;
    }
}
