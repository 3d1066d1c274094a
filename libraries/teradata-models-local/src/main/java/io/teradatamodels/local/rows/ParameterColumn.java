package io.teradatamodels.local.rows;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The values that one parameter has in a batch. As with Teradata's driver, they keep one type, though its size may vary. */
final class ParameterColumn {
    /** DuckDB holds a DECIMAL of up to this many digits in a long, and is much quicker with it. */
    private static final int DIGITS_OF_A_LONG = 18;

    private final ParameterLiterals literals;
    /** A null is Java's own here. */
    private final Object[] values;
    /** The class of all the values, or Scalar if they have several. */
    private final Class<?> kind;

    private final Variable variable;

    ParameterColumn(List<Object[]> rows, int index, ParameterLiterals literals) {
        this.literals = literals;
        this.values = new Object[rows.size()];
        Class<?> shared = null;
        for (int row = 0; row < values.length; row++) {
            Object value = rows.get(row)[index];
            if (!(value instanceof Scalar.Null)) {
                values[row] = value;
                shared = shared == null || shared == value.getClass() ? value.getClass() : Scalar.class;
            }
        }
        this.kind = requireNonNullElse(shared, Scalar.class);
        SqlType type = largestValues().stream()
                .map(value -> literals.of(value).type())
                .reduce((known, next) -> known.equals(next) ? known : wider(known, next, index))
                .orElseGet(() -> literals.of(rows.get(0)[index]).type());
        this.variable = new Variable(-1 - index, new Name("?"), type, Optional.empty());
    }

    Variable variable() {
        return variable;
    }

    /** The values themselves where DuckDB's type holds them all, and otherwise the text of their literals, for DuckDB to cast. */
    StagedRows.Column staged(TimeSettings settings) {
        SqlType type = variable.type();
        if (kind == BigDecimal.class && type instanceof SqlType.Decimal decimal) {
            int digits = wholeDigits() + decimal.scale();
            if (digits <= decimal.precision()) {
                return new StagedRows.Column(
                        digits <= DIGITS_OF_A_LONG ? new SqlType.Decimal(DIGITS_OF_A_LONG, decimal.scale()) : type,
                        values);
            }
        } else if (kind == LocalDate.class || kind == LocalDateTime.class) {
            if (!settings.shifts(type) && hasUsualYears()) {
                return new StagedRows.Column(type, values);
            }
        } else if (!Scalar.class.isAssignableFrom(kind)) {
            return new StagedRows.Column(type, values);
        }
        Object[] texts = new Object[values.length];
        for (int row = 0; row < values.length; row++) {
            if (values[row] != null && literals.of(values[row]) instanceof Scalar.Literal literal) {
                texts[row] = castable(literal, settings);
            }
        }
        return new StagedRows.Column(SqlType.Text.varchar(1, SqlType.CharacterSet.UNICODE), texts);
    }

    /** DuckDB can cast a literal's own text, unless a time zone comes into it. */
    private static String castable(Scalar.Literal literal, TimeSettings settings) {
        boolean hasZone = literal.type().isZoned() || settings.shifts(literal.type());
        return hasZone ? Values.literal(literal.type(), literal.text(), settings) : literal.text();
    }

    /** Some values whose types together hold all the others. */
    private List<Object> largestValues() {
        if (kind == String.class) {
            return List.of(
                    greatest(value -> ((String) value).length()),
                    greatest(value -> Latin.holds((String) value) ? 0 : 1));
        }
        if (kind == BigDecimal.class) {
            return List.of(greatest(value -> ((BigDecimal) value).scale()));
        }
        if (kind == LocalDateTime.class) {
            return List.of(greatest(value -> ParameterLiterals.precision((LocalDateTime) value)));
        }
        Stream<Object> all = Arrays.stream(values).filter(Objects::nonNull);
        return Scalar.class.isAssignableFrom(kind) ? all.toList() : all.limit(1).toList();
    }

    private int wholeDigits() {
        return wholeDigits(greatest(ParameterColumn::wholeDigits));
    }

    private static int wholeDigits(Object value) {
        BigDecimal number = (BigDecimal) value;
        return Math.max(0, number.precision() - number.scale());
    }

    private boolean hasUsualYears() {
        for (Object value : values) {
            if (value != null) {
                int year = value instanceof LocalDate day ? day.getYear() : ((LocalDateTime) value).getYear();
                if (year < 1 || year > 9999) {
                    return false;
                }
            }
        }
        return true;
    }

    private Object greatest(ToIntFunction<Object> measure) {
        Object greatest = null;
        int most = Integer.MIN_VALUE;
        for (Object value : values) {
            if (value != null) {
                int size = measure.applyAsInt(value);
                if (greatest == null || size > most) {
                    greatest = value;
                    most = size;
                }
            }
        }
        return requireNonNull(greatest);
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
