package io.teradatamodels.files;

import org.apache.commons.lang3.StringUtils;

/** What a column shows of values such as {@code 100.200.300}, which may be numbers in thousands, or codes and IP addresses. */
final class DottedNumbers {
    private static final int GROUPS_OF_AN_ADDRESS = 4;
    private static final int LARGEST_IN_AN_ADDRESS = 255;

    private long count;
    private boolean decimalComma;
    private boolean continentalFile;
    private boolean allAddresses = true;
    private boolean allRound = true;

    /** Takes note of a number that cannot be read with a decimal point, and says whether it is the first that has only dots. */
    boolean see(DelimitedFile file, String text) {
        if (text.indexOf(',') >= 0) {
            decimalComma = true;
            return false;
        }
        continentalFile |= file.delimiter().equals(";");
        allAddresses = allAddresses && isAddress(text);
        allRound &= text.endsWith(".000");
        return ++count == 1;
    }

    long count() {
        return count;
    }

    boolean hasDecimalComma() {
        return decimalComma;
    }

    void seeDecimalCommaInOtherColumn() {
        continentalFile = true;
    }

    /** Whether there are such values, and nothing shows that their dots separate thousands. */
    boolean areText() {
        return count > 0 && !decimalComma && (!continentalFile || (allAddresses && !allRound));
    }

    private static boolean isAddress(String text) {
        if (StringUtils.countMatches(text, '.') != GROUPS_OF_AN_ADDRESS - 1) {
            return false;
        }
        ValueCursor address = new ValueCursor(text);
        do {
            address.require(address.number(1, 3) <= LARGEST_IN_AN_ADDRESS);
        } while (address.take('.'));
        return address.matchedAll();
    }
}
