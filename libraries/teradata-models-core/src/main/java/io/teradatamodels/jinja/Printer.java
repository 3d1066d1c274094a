package io.teradatamodels.jinja;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes values as Python does. */
final class Printer {
    private static final int SECONDS_PER_DAY = 86_400;

    private final StringBuilder out = new StringBuilder();

    private final boolean namesDecimals;

    private Printer(boolean namesDecimals) {
        this.namesDecimals = namesDecimals;
    }

    static String str(@Nullable Object value) {
        if (value instanceof JinjaObject && !(value instanceof Collection) && !(value instanceof Map)) {
            return value.toString();
        } else if (value instanceof Undefined || value instanceof BigDecimal || value instanceof CharSequence) {
            return value.toString();
        } else if (value instanceof Temporal moment) {
            return moment(moment);
        }
        return value instanceof Duration time ? duration(time) : repr(value);
    }

    static String repr(@Nullable Object value) {
        return new Printer(true).print(value);
    }

    static String literal(@Nullable Object value) {
        return new Printer(false).print(value);
    }

    private String print(@Nullable Object value) {
        write(value, 0);
        return out.toString();
    }

    private void write(@Nullable Object value, int depth) {
        Sizes.checkDepth(depth);
        if (value instanceof String text) {
            quote(text);
        } else if (value instanceof Map<?, ?> map) {
            entries(map, depth);
        } else if (value instanceof Tuple tuple) {
            items("(", tuple, tuple.size() == 1 ? ",)" : ")", depth);
        } else if (value instanceof Set<?> set) {
            items(set.isEmpty() ? "set(" : "{", set, set.isEmpty() ? ")" : "}", depth);
        } else if (value instanceof Collection<?> list) {
            items("[", list, "]", depth);
        } else {
            out.append(scalar(value));
        }
        Sizes.checkText(out.length());
    }

    private void items(String opener, Collection<?> items, String closer, int depth) {
        out.append(opener);
        String separator = "";
        for (Object item : items) {
            out.append(separator);
            write(item, depth + 1);
            separator = ", ";
        }
        out.append(closer);
    }

    private void entries(Map<?, ?> map, int depth) {
        out.append('{');
        String separator = "";
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.append(separator);
            write(entry.getKey(), depth + 1);
            out.append(": ");
            write(entry.getValue(), depth + 1);
            separator = ", ";
        }
        out.append('}');
    }

    private void quote(String text) {
        char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
        out.append(quote);
        text.codePoints().forEach(character -> {
            switch (character) {
                case '\\' -> out.append("\\\\");
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> out.append(character == quote ? "\\" + quote : printable(character));
            }
        });
        out.append(quote);
    }

    private static String printable(int character) {
        boolean hidden = Character.isISOControl(character)
                || Character.getType(character) == Character.FORMAT
                || (Character.isSpaceChar(character) && character != ' ');
        if (!hidden) {
            return Character.toString(character);
        }
        return character < 0x100 ? "\\x%02x".formatted(character) : "\\u%04x".formatted(character);
    }

    private String scalar(@Nullable Object value) {
        if (value == null) {
            return "None";
        } else if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        } else if (value instanceof Double || value instanceof Float) {
            return real(((Number) value).doubleValue());
        } else if (value instanceof BigDecimal) {
            return namesDecimals ? "Decimal('" + value + "')" : value.toString();
        } else if (value instanceof JinjaObject object) {
            return object.repr();
        } else if (value instanceof Temporal moment) {
            return constructor(moment);
        } else if (value instanceof Duration time) {
            return constructor(time);
        } else if (value instanceof Undefined) {
            return "Undefined";
        }
        return value instanceof JinjaFunction ? "<function>" : value.toString();
    }

    private static String real(double value) {
        if (!Double.isFinite(value) || value == 0) {
            return Double.toString(value).replace("Infinity", "inf").replace("NaN", "nan");
        }
        BigDecimal digits = shortest(value);
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
        }
        return digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** Before Java 19, {@link Double#toString} sometimes gives more digits than it takes to tell the number. */
    private static BigDecimal shortest(double value) {
        BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
        for (int precision = 15; precision < digits.precision(); precision++) {
            BigDecimal shorter = new BigDecimal(value).round(new MathContext(precision, RoundingMode.HALF_EVEN));
            if (shorter.doubleValue() == value) {
                return shorter.stripTrailingZeros();
            }
        }
        return digits;
    }

    private static String moment(Temporal moment) {
        StringJoiner text = new StringJoiner(" ");
        if (moment.isSupported(ChronoField.EPOCH_DAY)) {
            text.add(LocalDate.from(moment).toString());
        }
        if (moment.isSupported(ChronoField.NANO_OF_DAY)) {
            LocalTime time = LocalTime.from(moment);
            text.add(String.format(Locale.ROOT, "%02d:%02d:%02d", time.getHour(), time.getMinute(), time.getSecond())
                    + fraction(time.getNano()));
        }
        return text
                + (moment.isSupported(ChronoField.OFFSET_SECONDS)
                        ? ZoneOffset.from(moment).getId().replace("Z", "+00:00")
                        : "");
    }

    private static String fraction(int nanos) {
        return nanos < 1000 ? "" : String.format(Locale.ROOT, ".%06d", nanos / 1000);
    }

    private static String duration(Duration time) {
        long days = Math.floorDiv(time.toSeconds(), SECONDS_PER_DAY);
        Duration rest = time.minusDays(days);
        String clock =
                String.format(Locale.ROOT, "%d:%02d:%02d", rest.toHours(), rest.toMinutesPart(), rest.toSecondsPart())
                        + fraction(rest.toNanosPart());
        if (days == 0) {
            return clock;
        }
        return days + (Math.abs(days) == 1 ? " day, " : " days, ") + clock;
    }

    private static String constructor(Duration time) {
        long days = Math.floorDiv(time.toSeconds(), SECONDS_PER_DAY);
        Duration rest = time.minusDays(days);
        return Stream.of("days=" + days, "seconds=" + rest.toSeconds(), "microseconds=" + rest.toNanosPart() / 1000)
                .filter(part -> !part.endsWith("=0"))
                .collect(joining(", ", "datetime.timedelta(", time.isZero() ? "0)" : ")"));
    }

    private static String constructor(Temporal moment) {
        List<Object> parts = new ArrayList<>();
        String type = "";
        if (moment.isSupported(ChronoField.EPOCH_DAY)) {
            LocalDate date = LocalDate.from(moment);
            parts.addAll(List.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
            type = "date";
        }
        if (moment.isSupported(ChronoField.NANO_OF_DAY)) {
            LocalTime time = LocalTime.from(moment);
            List<Integer> clock = List.of(time.getHour(), time.getMinute(), time.getSecond(), time.getNano() / 1000);
            int shown = time.getSecond() == 0 ? 2 : 3;
            parts.addAll(time.getNano() == 0 ? clock.subList(0, shown) : clock);
            type += "time";
        }
        if (moment.isSupported(ChronoField.OFFSET_SECONDS)) {
            parts.add("tzinfo=<" + ZoneId.from(moment) + ">");
        }
        return parts.stream().map(Object::toString).collect(joining(", ", "datetime." + type + "(", ")"));
    }
}
