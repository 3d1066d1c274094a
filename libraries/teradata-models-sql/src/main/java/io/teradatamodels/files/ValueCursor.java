package io.teradatamodels.files;

import org.apache.commons.lang3.CharUtils;

/**
 * Walks through one value from left to right. A mismatch is remembered and not thrown, so that a form reads as the list of its parts. A pattern
 * would take several times as long, for each of millions of values.
 */
final class ValueCursor {
    private final String text;
    private int place;
    private boolean failed;

    ValueCursor(String text) {
        this.text = text;
    }

    /** Whether every part was as expected, and nothing is left. */
    boolean matchedAll() {
        return !failed && isAtEnd();
    }

    boolean hasFailed() {
        return failed;
    }

    boolean isAtEnd() {
        return place == text.length();
    }

    boolean isAt(char character) {
        return !isAtEnd() && text.charAt(place) == character;
    }

    boolean isAtDigit() {
        return !isAtEnd() && CharUtils.isAsciiNumeric(text.charAt(place));
    }

    void require(boolean holds) {
        failed |= !holds;
    }

    /** Passes a character if it is next, and says whether it was. */
    boolean take(char character) {
        boolean found = isAt(character);
        place += found ? 1 : 0;
        return found;
    }

    boolean takeOneOf(String characters) {
        boolean found = !isAtEnd() && characters.indexOf(text.charAt(place)) >= 0;
        place += found ? 1 : 0;
        return found;
    }

    void expect(char character) {
        require(take(character));
    }

    void expectOneOf(String characters) {
        require(takeOneOf(characters));
    }

    /** Passes any digits, and gives their count. */
    int skipDigits() {
        int start = place;
        while (isAtDigit()) {
            place++;
        }
        return place - start;
    }

    /** Reads a number that has from so many to so many digits. */
    int number(int fewest, int most) {
        int start = place;
        int number = 0;
        while (place - start < most && isAtDigit()) {
            number = 10 * number + text.charAt(place++) - '0';
        }
        require(place - start >= fewest);
        return number;
    }

    /** Reads one to six digits after a point, as nanoseconds, and passes any further zeros. */
    int fractionOfSecond() {
        int start = place;
        int fraction = number(1, 6);
        for (int digits = place - start; digits < 9; digits++) {
            fraction *= 10;
        }
        while (isAt('0')) {
            place++;
        }
        return fraction;
    }

    /** Reads any letters of the English alphabet. */
    String word() {
        int start = place;
        while (!isAtEnd() && CharUtils.isAsciiAlpha(text.charAt(place))) {
            place++;
        }
        return text.substring(start, place);
    }
}
