package io.teradatamodels.local.rows;

import io.teradatamodels.local.duckdb.StagedRows;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.TimeSettings;
import io.teradatamodels.sql.value.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that one parameter has in a batch. As with Teradata's driver, they keep one type, though its size may vary. */
final class ParameterColumn {
    /** DuckDB holds a DECIMAL of up to this many digits in a long, and is much quicker with it. */
    private static final int DIGITS_OF_A_LONG = 18;

    private static final SqlType TEXT = SqlType.Text.varchar(1, SqlType.CharacterSet.UNICODE);

    private final int index;
    private final ParameterLiterals literals;
    private final List<Object> values = new ArrayList<>();
    /** The values that had the largest type so far when they came. Their types together hold all the others. */
    private final List<Object> largest = new ArrayList<>();

    /** The class of all the values that are not null, or Scalar if they have several. */
    private @Nullable Class<?> kind;

    private int size = -1;
    private int wholeDigits;
    private boolean latin = true;
    private boolean usualYears = true;

    ParameterColumn(int index, ParameterLiterals literals) {
        this.index = index;
        this.literals = literals;
    }

    void add(Object value) {
        values.add(value);
        if (value instanceof Scalar.Null) {
            return;
        }
        kind = kind == null || kind == value.getClass() ? value.getClass() : Scalar.class;
        boolean wasLatin = latin;
        int own = measure(value);
        if (own > size || latin != wasLatin || holdsLiterals()) {
            largest.add(value);
            size = Math.max(size, own);
        }
    }

    /** Notes what a value needs, and gives the size in its type: its length, or its digits after the point. */
    private int measure(Object value) {
        if (value instanceof String text) {
            latin = latin && Latin.holds(text);
            return text.length();
        }
        if (value instanceof BigDecimal number) {
            wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
            return Math.max(0, number.scale());
        }
        if (value instanceof LocalDate day) {
            noteYear(day.getYear());
        } else if (value instanceof LocalDateTime moment) {
            noteYear(moment.getYear());
            return ParameterLiterals.precision(moment);
        }
        return 0;
    }

    private void noteYear(int year) {
        usualYears &= year >= 1 && year <= 9999;
    }

    private boolean holdsLiterals() {
        return kind == Scalar.class || kind == Scalar.Literal.class;
    }

    Scalar literal(int row) {
        return literals.of(values.get(row));
    }

    /** It fails if the values have no type in common. */
    Variable variable() {
        SqlType type = largest.stream()
                .map(value -> literals.of(value).type())
                .reduce((known, next) -> known.equals(next) ? known : wider(known, next, index))
                .orElseGet(() -> literal(0).type());
        return new Variable(-1 - index, new Name("?"), type, Optional.empty());
    }

    /** The values themselves where DuckDB's type holds them all, and otherwise the text of their literals, for DuckDB to cast. */
    StagedRows.Column staged(SqlType type, TimeSettings settings) {
        if (holdsLiterals() || !usualYears || settings.shifts(type)) {
            return texts(settings);
        }
        if (type instanceof SqlType.Decimal decimal) {
            int digits = wholeDigits + decimal.scale();
            if (digits <= DIGITS_OF_A_LONG) {
                return new StagedRows.Column(new SqlType.Decimal(DIGITS_OF_A_LONG, decimal.scale()), values);
            }
            return digits <= decimal.precision() ? new StagedRows.Column(type, values) : texts(settings);
        }
        return kind == null ? new StagedRows.Column(TEXT, values) : new StagedRows.Column(type, values);
    }

    private StagedRows.Column texts(TimeSettings settings) {
        return new StagedRows.Column(
                TEXT,
                values.stream()
                        .map(value -> literals.of(value) instanceof Scalar.Literal literal
                                ? castable(literal, settings)
                                : value)
                        .toList());
    }

    /** DuckDB can cast a literal's own text, unless a time zone comes into it. */
    private static String castable(Scalar.Literal literal, TimeSettings settings) {
        boolean hasZone = literal.type().isZoned() || settings.shifts(literal.type());
        return hasZone ? Values.literal(literal.type(), literal.text(), settings) : literal.text();
    }

    private static SqlType wider(SqlType known, SqlType next, int index) {
        if (known instanceof SqlType.Text left && next instanceof SqlType.Text right) {
            return new SqlType.Text(
                    left.kind(),
                    Math.max(left.length(), right.length()),
                    left.characterSet() == right.characterSet() ? left.characterSet() : SqlType.CharacterSet.UNICODE,
                    left.caseRule());
        }
        if (known instanceof SqlType.Decimal left && next instanceof SqlType.Decimal right) {
            return left.scale() > right.scale() ? left : right;
        }
        if (known instanceof SqlType.Timestamp left
                && next instanceof SqlType.Timestamp right
                && left.zoned() == right.zoned()) {
            return left.precision() > right.precision() ? left : right;
        }
        if (known instanceof SqlType.Time left && next instanceof SqlType.Time right && left.zoned() == right.zoned()) {
            return left.precision() > right.precision() ? left : right;
        }
        if (known instanceof SqlType.Bytes left && next instanceof SqlType.Bytes right) {
            return left.length() > right.length() ? left : right;
        }
        throw new Failure(
                ErrorCode.BATCH_TYPES_DIFFER,
                "Parameter " + (index + 1) + " is " + known.sql() + " in one row of the batch and " + next.sql()
                        + " in another.");
    }
}
