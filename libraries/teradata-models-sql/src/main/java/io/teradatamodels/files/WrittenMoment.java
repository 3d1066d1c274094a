package io.teradatamodels.files;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;

/** The parts of a date or a time as it was written, which may name one that does not exist. */
final class WrittenMoment {
    private static final int LARGEST_OFFSET_MINUTES = 18 * 60;
    private static final List<Month> MONTHS = List.of(Month.values());

    private final ValueCursor text;
    private boolean exists = true;
    private @Nullable LocalDate date;
    private @Nullable LocalTime time;
    private @Nullable ZoneOffset zone;

    private WrittenMoment(String text) {
        this.text = new ValueCursor(text);
    }

    /** The form that most files hold, which is read without a cursor. Null for any other text. */
    static @Nullable LocalDate isoDate(String text) {
        if (text.length() != 10) {
            return null;
        }
        int digits = 0;
        for (int i = 0; i < 10; i++) {
            char character = text.charAt(i);
            if (i != 4 && i != 7 && CharUtils.isAsciiNumeric(character)) {
                digits = 10 * digits + character - '0';
            } else if (character != '-' || (i != 4 && i != 7)) {
                return null;
            }
        }
        return existing(digits / 10_000, digits / 100 % 100, digits % 100);
    }

    private static @Nullable LocalDate existing(int year, int month, int day) {
        boolean exists = year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
        return exists ? LocalDate.of(year, month, day) : null;
    }

    /** Such as {@code 2024-01-31} or {@code 2024/1/31 11:59 PM +01}. */
    static WrittenMoment yearFirst(String written) {
        WrittenMoment moment = new WrittenMoment(written);
        ValueCursor text = moment.text;
        int year = text.number(4, 4);
        text.expectOneOf("-/.");
        int month = text.number(1, 2);
        text.expectOneOf("-/.");
        return moment.on(year, month, text.number(1, 2));
    }

    /** Such as {@code 31.01.2024}, or {@code 31 Jan 2024} if the month is {@code named}. */
    static WrittenMoment dayFirst(String written, boolean named) {
        WrittenMoment moment = new WrittenMoment(written);
        ValueCursor text = moment.text;
        int day = text.number(1, 2);
        text.expectOneOf("-/. ");
        int month = moment.month(named);
        text.expectOneOf("-/. ");
        return moment.on(text.number(4, 4), month, day);
    }

    /** Such as {@code 01/31/2024}, or {@code January 31, 2024} if the month is {@code named}. */
    static WrittenMoment monthFirst(String written, boolean named) {
        WrittenMoment moment = new WrittenMoment(written);
        ValueCursor text = moment.text;
        int month = moment.month(named);
        text.expectOneOf("-/ ");
        int day = text.number(1, 2);
        text.expectOneOf(text.take(',') ? " " : "-/ ");
        return moment.on(text.number(4, 4), month, day);
    }

    /** Such as {@code 23:59:00+01:00}. With no day before it, it needs its seconds. */
    static WrittenMoment timeOfDay(String written) {
        WrittenMoment moment = new WrittenMoment(written);
        moment.readClock(true);
        moment.readZone(true);
        return moment;
    }

    /** Whether the text has the form that was asked for. */
    boolean hasForm() {
        return text.matchedAll();
    }

    /** One of java.time's values; or null if the text has another form, or there is no such moment. */
    @Nullable
    Object value() {
        if (!hasForm() || !exists) {
            return null;
        }
        if (time == null) {
            return date;
        }
        if (date == null) {
            return zone == null ? time : time.atOffset(zone);
        }
        return zone == null ? date.atTime(time) : date.atTime(time).atOffset(zone);
    }

    /** Takes the day that has been read, and reads any time after it. */
    private WrittenMoment on(int year, int month, int day) {
        if (text.hasFailed()) {
            return this;
        }
        date = existing(year, month, day);
        exists = date != null;
        if (text.takeOneOf(" T")) {
            readClock(false);
            text.take(' ');
            readZone(false);
        }
        return this;
    }

    /** A name may be cut down to three letters. One that no month has gives 0. */
    private int month(boolean named) {
        if (!named) {
            return text.number(1, 2);
        }
        String name = text.word();
        for (Month month : MONTHS) {
            if (name.length() >= 3 && month.name().regionMatches(true, 0, name, 0, name.length())) {
                return month.getValue();
            }
        }
        return 0;
    }

    private void readClock(boolean inFull) {
        int hour = text.number(1, 2);
        text.expect(':');
        int minute = text.number(2, 2);
        boolean hasSeconds = text.take(':');
        text.require(hasSeconds || !inFull);
        int second = hasSeconds ? text.number(2, 2) : 0;
        int fraction = hasSeconds && text.take('.') ? text.fractionOfSecond() : 0;
        text.take(' ');
        boolean afternoon = text.takeOneOf("Pp");
        if (afternoon || text.takeOneOf("Aa")) {
            text.expectOneOf("Mm");
            exists &= hour >= 1 && hour <= 12;
            hour = hour % 12 + (afternoon ? 12 : 0);
        }
        exists &= hour < 24 && minute < 60 && second < 60;
        time = exists ? LocalTime.of(hour, minute, second, fraction) : null;
    }

    /** Unless it must be written {@code inFull}, an offset may lack its colon or its minutes. */
    private void readZone(boolean inFull) {
        boolean behind = text.isAt('-');
        if (text.take('Z')) {
            zone = ZoneOffset.UTC;
        } else if (text.takeOneOf("+-")) {
            int hours = text.number(2, 2);
            boolean hasColon = text.take(':');
            text.require(hasColon || !inFull);
            int minutes = hasColon || text.isAtDigit() ? text.number(2, 2) : 0;
            int offset = 60 * hours + minutes;
            exists &= minutes < 60 && offset <= LARGEST_OFFSET_MINUTES;
            zone = exists ? ZoneOffset.ofTotalSeconds(60 * (behind ? -offset : offset)) : null;
        }
    }
}
