package io.teradatamodels.files;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Integral;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Watches the values of one column go by, and then says how they are spelt and which type holds them exactly. */
public final class ColumnSurvey {
    /** Once this many values can only be text, and they outnumber the others, the column is text and the rest need not be parsed. */
    private static final int ENOUGH_TEXT = 1000;

    private enum Family {
        NUMBER,
        DATE,
        TIME,
        FLAG
    }

    /** The values of one family, and the first value that is not of it. */
    private static final class Tally {
        long count;

        @Nullable
        Diagnostic firstOther;
    }

    private final Name name;
    private final Optional<Declared> declared;
    private final @Nullable Family declaredFamily;
    private final FileFormat format;
    private final List<Tally> tallies =
            Stream.of(Family.values()).map(family -> new Tally()).toList();
    private final SpellingEvidence marks;
    private final SpellingEvidence orders;
    private final Extent withPoints = new Extent();
    private final Extent withCommas = new Extent();
    private final Extent moments = new Extent();
    private final Extent times = new Extent();
    private final DottedNumbers dotted = new DottedNumbers();
    private @Nullable DiagnosticException impossibleDate;
    private @Nullable Diagnostic firstDotted;
    private @Nullable Diagnostic firstShortened;
    private @Nullable Diagnostic firstShortYear;
    private @Nullable Diagnostic firstBeyondFloat;
    private @Nullable Position longest;
    private long values;
    private long texts;

    /** How many of the first texts are dates with a year of two digits. */
    private int shortYears;

    /** How many of the first texts are shortened numbers with a decimal comma. */
    private long shortenedTexts;

    /** The family that every value so far is of. */
    private @Nullable Family unanimous;

    private boolean codes;
    private boolean exponents;

    private boolean fractions;
    private boolean latin = true;
    private int length = 1;

    public ColumnSurvey(Name name, Optional<Declared> declared, FileFormat format) {
        this.name = name;
        this.declared = declared;
        this.declaredFamily = declared.flatMap(ColumnSurvey::familyOf).orElse(null);
        this.format = format;
        this.marks = SpellingEvidence.ofNumbers(name);
        this.orders = SpellingEvidence.ofDates(name);
    }

    public void see(DelimitedFile file, int line, String field) {
        if (declared.isPresent()) {
            seeDeclared(file, line, field);
            return;
        }
        if (field.length() > length) {
            length = field.length();
            longest = file.at(line);
        }
        latin = latin && Latin.holds(field);
        String text = field.strip();
        if (text.isEmpty() || (isFeed() && format.isNullWord(text))) {
            return;
        }
        values++;
        Family family = texts > ENOUGH_TEXT && 2 * texts > values ? null : classify(file, line, text);
        if (family == null) {
            if (shortYears == texts && texts < ENOUGH_TEXT) {
                seeFirstText(file, line, text);
            }
            if (shortenedTexts == texts && seeShortened(file, line, text)) {
                shortenedTexts++;
            }
            texts++;
        } else {
            tally(family).count++;
        }
        if (values == 1 || (unanimous != null && family != unanimous)) {
            unanimous = values == 1 ? family : null;
            noteDissent(file, line, text);
        }
    }

    private void seeFirstText(DelimitedFile file, int line, String text) {
        if (Spelling.hasShortYear(text) && shortYears++ == 0) {
            firstShortYear = Diagnostic.warning(
                    file.at(line),
                    "Column " + name + " is text, since '" + text
                            + "' has a year of two digits, which leaves the century and the order of the parts in doubt.",
                    "For dates, give the column a data_type and a format_in, such as DD/MM/YY. For text, declare a VARCHAR.");
        }
    }

    private void noteDissent(DelimitedFile file, int line, String text) {
        for (Tally tally : tallies) {
            if (tally.count < values && tally.firstOther == null) {

                tally.firstOther = stray(file, line, text);
            }
        }
    }

    private Diagnostic stray(DelimitedFile file, int line, String text) {
        return Diagnostic.warning(
                file.at(line),
                "Column " + name + " is text because of '" + StringUtils.abbreviate(text, 60)
                        + "', though most of its values are not.",
                "Mend the value, set null_marker, or declare the column's type.");
    }

    /** Once all the values are seen: a decimal comma in one column of a file shows what dots mean in the others. */
    public static void compare(List<ColumnSurvey> surveys) {
        if (surveys.stream()
                .anyMatch(survey -> survey.dotted.hasDecimalComma()
                        && survey.inferredFamily().orElse(survey.declaredFamily) == Family.NUMBER)) {
            surveys.forEach(survey -> survey.dotted.seeDecimalCommaInOtherColumn());
        }
    }

    /** Whether seeing the values could make any difference. */
    public boolean needsValues() {
        return declared.isEmpty() || declaredFamily == Family.NUMBER || declaredFamily == Family.DATE;
    }

    /** Whether a column that declares no type had a value to infer one from. */
    public boolean hasValues() {
        return values > 0;
    }

    /** A warning if a stray value, such as a total or a unit, made text of a seed's column of numbers or dates, or if its numbers or dates could only be text. */
    Optional<Diagnostic> doubt() {
        if (inferredFamily().equals(Optional.of(Family.NUMBER))) {
            boolean isText = exponents
                    && firstBeyondFloat != null
                    && withPoints.numberType().isEmpty();
            return Optional.ofNullable(firstBeyondFloat).filter(any -> isText);
        }
        if (shortYears().isPresent()) {
            return shortYears();
        }
        if (dotted.areText() && majority().equals(Optional.of(Family.NUMBER))) {
            return Optional.ofNullable(firstDotted).filter(stray -> !codes && 2 * dotted.count() < values);
        }
        return majority().filter(family -> family != Family.NUMBER || !codes).map(family -> tally(family).firstOther);
    }

    /** A warning if the column is text only because its dates do not give their century. */
    public Optional<Diagnostic> shortYears() {
        return Optional.ofNullable(firstShortYear)
                .filter(any -> shortYears == Math.min(texts, ENOUGH_TEXT)
                        && 2 * texts >= values
                        && inferredFamily().isEmpty());
    }

    /** Among whole numbers it is most likely an identifier. No FLOAT is inferred for it then, so that it is refused. */
    private Optional<Diagnostic> shortened() {
        return Optional.ofNullable(firstShortened)
                .filter(found -> !fractions && withPoints.numberType().isPresent());
    }

    /** The reader of the column's values. It fails if they are ambiguous, or at odds with the habit of earlier files. */
    public FileColumn finish(Optional<Habit> habit) {
        return finish(habit, declared.isPresent() ? familyOf(declared.get()) : inferredFamily());
    }

    /** The reader for a column that must keep the family of an earlier type (text, numbers, dates or times), however many values do not fit it. */
    public FileColumn finishLike(SqlType earlier, Optional<Habit> habit) {
        return finish(habit, familyOf(new Declared(earlier)));
    }

    /** Whether the values alone would put the column in the same family as a type: text, numbers, dates or times. True and false count as numbers. */
    public boolean isLike(SqlType type) {
        return inferredFamily()
                .map(family -> family == Family.FLAG ? Family.NUMBER : family)
                .equals(familyOf(new Declared(type)));
    }

    private FileColumn finish(Optional<Habit> habit, Optional<Family> family) {
        Optional<Spelling> settled = family.flatMap(known -> settle(known, habit));
        if (declared.isEmpty() && family.equals(Optional.of(Family.DATE)) && impossibleDate != null && !isFeed()) {
            throw impossibleDate;
        }
        Declared form = declared.orElseGet(() ->
                new Declared(family.flatMap(known -> infer(known, settled)).orElseGet(this::textType)));
        List<Spelling> spellings = familyOf(form)
                .map(known -> spellings(known, settled, form.type()))
                .orElse(List.of());
        if (declared.isEmpty() && !isFeed()) {
            requireWhole(form.type());
        }
        boolean dotsInDoubt = dotted.areText()
                && habit.filter(known -> known.spelling() == Spelling.COMMA_NUMBER)
                        .isEmpty();
        return new FileColumn(name, form, declared.isPresent(), format, spellings, settled, dotsInDoubt);
    }

    /** Refuses the values of a seed for which a load would reject the row. */
    private void requireWhole(SqlType inferred) {
        boolean holdsCodes = inferred instanceof SqlType.Text
                && shortenedTexts == texts
                && tally(Family.NUMBER).count + texts == values;
        if ((inferred.isExact() || holdsCodes) && shortened().isPresent()) {
            Diagnostic cause = shortened().get();
            throw new DiagnosticException(cause.position().orElseThrow(), cause.message(), cause.hint());
        }
        if (inferred instanceof SqlType.Text text
                && longest != null
                && text.varying(length).length() < length) {
            throw new DiagnosticException(
                    longest,
                    "Column " + name + ": this value has " + length + " characters, and a VARCHAR holds "
                            + text.varying(length).length() + " in " + text.characterSet() + ".",
                    "Shorten it, or declare the column as CLOB CHARACTER SET " + text.characterSet() + ".");
        }
    }

    /** A leading zero or plus marks a code, such as a postal code or a telephone number. */
    static boolean isCode(String text) {
        if (text.charAt(0) > '0') {
            return false;
        }
        String unsigned = text.charAt(0) == '+' || text.charAt(0) == '-' ? text.substring(1) : text;
        return (unsigned.length() > 1 && unsigned.charAt(0) == '0' && Character.isDigit(unsigned.charAt(1)))
                || (text.charAt(0) == '+' && StringUtils.isNumeric(unsigned));
    }

    private void seeDeclared(DelimitedFile file, int line, String field) {
        // Plain digits, and dates that start with their year, read the same either way.
        if (declaredFamily == Family.NUMBER && !StringUtils.isNumeric(field)) {
            isNumber(file, line, field.strip());
        } else if (declaredFamily == Family.DATE && field.indexOf('-') != 4) {
            isDate(file, line, field.strip());
        }
    }

    private @Nullable Family classify(DelimitedFile file, int line, String text) {
        if (isNumber(file, line, text)) {
            codes |= isCode(text);
            return Family.NUMBER;
        }
        if (isDate(file, line, text)) {
            return Family.DATE;
        }
        if (Spelling.looksLikeDate(text)) {
            if (impossibleDate == null) {
                impossibleDate =
                        FileColumn.misfit(name, text, SqlType.Simple.DATE).at(file.at(line));
            }
            return Family.DATE;
        }
        if (times.add(Spelling.TIME.read(text))) {
            return Family.TIME;
        }
        return Spelling.FLAG.read(text) == null ? null : Family.FLAG;
    }

    private boolean isNumber(DelimitedFile file, int line, String text) {
        if (text.isEmpty() || Spelling.looksLikeIsoDate(text)) {
            return false;
        }
        Object withPoint = allows('.') ? Spelling.POINT_NUMBER.read(text) : null;
        Object withComma = allows(',') ? withComma(text, withPoint) : null;
        if (withPoint == null && withComma == null && allows('.')) {
            withPoint = Spelling.FLOAT.read(text);
            exponents |= withPoint != null;
        }
        if (withPoint == null && withComma != null && format.decimalMark().isEmpty()) {
            withPoint = Spelling.SPACED_NUMBER.read(text);
            if (withPoint == null && dotted.see(file, text)) {
                firstDotted = stray(file, line, text);
            }
        }
        if (withPoint != null && declared.isEmpty()) {
            measure(file, line, text, withPoint);
        }
        withCommas.add(withComma);
        if (format.decimalMark().isEmpty()) {
            marks.see(file, line, text, withPoint, withComma);
        }
        return withPoint != null || withComma != null;
    }

    /** Notes what a type needs in order to hold a number that has a decimal point or an exponent, or neither. */
    private void measure(DelimitedFile file, int line, String text, Object value) {
        BigDecimal number;
        if (value instanceof BigDecimal plain) {
            number = plain;
            fractions |= plain.scale() > 0;

        } else {
            BigDecimal stripped = new BigDecimal(text).stripTrailingZeros();
            number = stripped.setScale(Math.max(0, stripped.scale()));
            fractions |= number.scale() > 0;
            seeShortened(file, line, text);
        }
        withPoints.add(number);
        if (firstBeyondFloat == null && !Floats.readsBack(number)) {
            firstBeyondFloat = Diagnostic.warning(
                    file.at(line),
                    "Column " + name + " is text, since a FLOAT would round '" + StringUtils.abbreviate(text, 60)
                            + "' and no DECIMAL holds all its values.",
                    "Mend the value, or declare the column's type.");
        }
    }

    /** Says whether it is a spreadsheet's shortened number, and notes the first such. */
    private boolean seeShortened(DelimitedFile file, int line, String text) {
        boolean isShortened = WrittenNumber.isShortened(text);
        if (isShortened && firstShortened == null) {
            firstShortened = Diagnostic.warning(
                    file.at(line),
                    "Column " + name + ": '" + text + "' " + FileColumn.SHORTENED + ".",
                    "Save the file again from its source, with the column formatted as text. If the value is right, write all its digits, or declare a FLOAT or a VARCHAR.");
        }
        return isShortened;
    }

    /** Once a number has been read with a decimal point, it mostly needs no second reading. */
    private static @Nullable Object withComma(String text, @Nullable Object withPoint) {
        if (withPoint instanceof BigDecimal number && number.scale() != 3 && text.indexOf(',') < 0) {
            return number.scale() == 0 ? number : null;
        }
        return Spelling.COMMA_NUMBER.read(text);
    }

    private boolean isDate(DelimitedFile file, int line, String text) {
        if (text.isEmpty()) {
            return false;
        }
        if (moments.add(Spelling.YEAR_FIRST.read(text)) || moments.add(Spelling.MONTH_NAME.read(text))) {
            return true;
        }
        Object dayFirst = Spelling.DAY_FIRST.read(text);
        Object monthFirst = Spelling.MONTH_FIRST.read(text);
        orders.see(file, line, text, dayFirst, monthFirst);
        return moments.add(dayFirst) || moments.add(monthFirst);
    }

    private boolean allows(char mark) {
        return format.decimalMark().isEmpty() || format.decimalMark().get() == mark;
    }

    private boolean isFeed() {
        return format.origin() == FileFormat.Origin.FEED;
    }

    private Optional<Family> majority() {
        return Stream.of(Family.values())
                .filter(family -> 2 * tally(family).count > values)
                .findFirst();
    }

    /** A load can reject a value that does not fit, but a seed's type must hold every value. */
    private Optional<Family> inferredFamily() {
        return majority()
                .filter(family -> tally(family).count == values || (isFeed() && family != Family.FLAG))
                .filter(family -> family != Family.NUMBER || !(codes || dotted.areText()));
    }

    @SuppressWarnings(
            "EnumOrdinal") // This runs for every value, and the list is made from the families in their order.
    private Tally tally(Family family) {
        return tallies.get(family.ordinal());
    }

    private static Optional<Family> familyOf(Declared form) {
        SqlType type = form.type();
        if (form.hasFormat()) {
            return Optional.empty();
        }
        if (type.isNumeric()) {
            return Optional.of(Family.NUMBER);
        }
        if (type instanceof SqlType.Time) {
            return Optional.of(Family.TIME);
        }
        return type.isTemporal() ? Optional.of(Family.DATE) : Optional.empty();
    }

    private Optional<Spelling> settle(Family family, Optional<Habit> habit) {
        return switch (family) {
            case NUMBER ->
                format.decimalMark()
                        .map(mark -> mark == ',' ? Spelling.COMMA_NUMBER : Spelling.POINT_NUMBER)
                        .or(() -> marks.settle(habit));
            case DATE -> orders.settle(habit);
            case TIME, FLAG -> Optional.empty();
        };
    }

    private Optional<SqlType> infer(Family family, Optional<Spelling> settled) {
        return switch (family) {
            case NUMBER -> {
                if (settled.equals(Optional.of(Spelling.COMMA_NUMBER))) {
                    yield withCommas.numberType();
                }
                yield exponents && firstBeyondFloat == null && shortened().isEmpty()
                        ? Optional.of(SqlType.Simple.FLOAT)
                        : withPoints.numberType();
            }
            case DATE -> Optional.of(moments.dateType());
            case TIME -> Optional.of(times.timeType());
            case FLAG -> Optional.of(Integral.BYTEINT);
        };
    }

    private SqlType textType() {
        return SqlType.Text.varchar(length, latin ? SqlType.CharacterSet.LATIN : SqlType.CharacterSet.UNICODE);
    }

    private List<Spelling> spellings(Family family, Optional<Spelling> settled, SqlType type) {
        if (family == Family.TIME) {
            return List.of(Spelling.TIME);
        }
        if (family == Family.DATE) {
            return List.of(Spelling.YEAR_FIRST, settled.orElse(Spelling.DAY_FIRST), Spelling.MONTH_NAME);
        }
        List<Spelling> spellings = new ArrayList<>(List.of(settled.orElse(Spelling.POINT_NUMBER)));
        if (spellings.contains(Spelling.POINT_NUMBER)) {
            spellings.add(Spelling.FLOAT);
            if (format.decimalMark().isEmpty()) {
                spellings.add(Spelling.SPACED_NUMBER);
            }
        }
        if (type == Integral.BYTEINT) {
            spellings.add(Spelling.FLAG);
        }
        return spellings;
    }
}
