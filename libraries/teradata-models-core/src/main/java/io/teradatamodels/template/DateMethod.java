package io.teradatamodels.template;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.velocity.util.introspection.VelMethod;
import org.jspecify.annotations.Nullable;

/** Arithmetic on a date that is text, such as {@code $run.date}. It gives text again, so that calls can follow each other. */
record DateMethod(String getMethodName) implements VelMethod {
    private static final Set<String> NAMES = Set.of(
            "plusDays",
            "minusDays",
            "plusMonths",
            "minusMonths",
            "plusYears",
            "minusYears",
            "startOfMonth",
            "endOfMonth",
            "format");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern ELEMENT = Pattern.compile("(?i)YYYY|YY|MM|DD|[a-z]+");

    static Optional<VelMethod> find(Object target, String name) {
        return target instanceof String text
                        && NAMES.contains(name)
                        && (DATE.matcher(text).matches() || !name.equals("format"))
                ? Optional.of(new DateMethod(name))
                : Optional.empty();
    }

    @Override
    public Object invoke(Object target, Object[] arguments) throws InvocationTargetException {
        try {
            return apply(LocalDate.parse(target.toString()), arguments).toString();
        } catch (DateTimeException noDate) {
            throw new InvocationTargetException(new DiagnosticException(
                    getMethodName + " needs a date that is written like 2024-01-31, and must give one.", ""));
        } catch (DiagnosticException refused) {
            throw new InvocationTargetException(refused);
        }
    }

    private Object apply(LocalDate date, Object[] arguments) {
        boolean takesOne = !getMethodName.endsWith("OfMonth");
        if (arguments.length != (takesOne ? 1 : 0)) {
            throw new DiagnosticException(
                    getMethodName + " takes " + (takesOne ? "one argument." : "no arguments."), "");
        }
        return switch (getMethodName) {
            case "startOfMonth" -> date.withDayOfMonth(1);
            case "endOfMonth" -> date.withDayOfMonth(date.lengthOfMonth());
            case "format" -> format(date, String.valueOf(arguments[0]));
            default ->
                date.plus(
                        (getMethodName.startsWith("plus") ? 1 : -1) * amount(String.valueOf(arguments[0])),
                        ChronoUnit.valueOf(
                                getMethodName.replaceFirst("plus|minus", "").toUpperCase(Locale.ROOT)));
        };
    }

    /** A var from the command line may be text. */
    private long amount(String written) {
        if (!written.matches("-?\\d{1,9}")) {
            throw new DiagnosticException(getMethodName + " takes a whole number.", "");
        }
        return Long.parseLong(written);
    }

    /** Not by Java's patterns, in which YYYYMMDD is the week's year and the day of the year. */
    private static String format(LocalDate date, String pattern) {
        String text = date.toString();
        return ELEMENT.matcher(pattern).replaceAll(element -> switch (element.group()
                .toUpperCase(Locale.ROOT)) {
            case "YYYY" -> text.substring(0, 4);
            case "YY" -> text.substring(2, 4);
            case "MM" -> text.substring(5, 7);
            case "DD" -> text.substring(8);
            default ->
                throw new DiagnosticException(
                        "A date's format has no '" + element.group() + "'.",
                        "Write YYYY, YY, MM and DD, with signs between them if you like.");
        });
    }

    @Override
    public boolean isCacheable() {
        // Whether format means this depends on the text.
        return false;
    }

    @Override
    public @Nullable Method getMethod() {
        return null;
    }

    @Override
    public Class<?> getReturnType() {
        return String.class;
    }
}
