package io.teradatamodels.files;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A delimited file whose columns have been named and typed by reading it once. */
public record TypedFile(DelimitedFile file, List<Column> columns, List<Diagnostic> warnings) {
    /** One column. Unless its type was {@code declared}, it is the one that holds every value exactly. */
    public static final class Column {
        private final Name name;
        private final SqlType type;
        private final boolean declared;
        private final @Nullable Spelling spelling;

        Column(Name name, SqlType type, boolean declared, @Nullable Spelling spelling) {
            this.name = name;
            this.type = type;
            this.declared = declared;
            this.spelling = spelling;
        }

        public Name name() {
            return name;
        }

        public SqlType type() {
            return type;
        }

        public boolean declared() {
            return declared;
        }
    }

    /** Reads the file. Unless {@code keepNames}, a header's inner spaces become underscores. */
    public static TypedFile survey(DelimitedFile file, Map<Name, SqlType> declared, boolean keepNames) {
        Set<Name> names = new HashSet<>();
        List<ColumnSurvey> surveys = new ArrayList<>();
        for (String heading : file.header()) {
            Name name = new Name(
                    keepNames || declared.containsKey(new Name(heading))
                            ? heading
                            : heading.replaceAll("[\\s\u00A0]+", "_"));
            if (heading.isEmpty() || heading.length() > Name.MAXIMUM_LENGTH || !names.add(name)) {
                throw new DiagnosticException(
                        file.headerPosition(),
                        heading.isEmpty()
                                ? "Column " + (surveys.size() + 1) + " has no name."
                                : "The column name '" + StringUtils.abbreviate(heading, 40)
                                        + "' is repeated or too long.",
                        "Give every column its own name, of up to 128 characters.");
            }
            surveys.add(new ColumnSurvey(file, name, Optional.ofNullable(declared.get(name))));
        }
        file.forEachRow(row -> {
            for (int i = 0; i < surveys.size(); i++) {
                String field = row.fields().get(i);
                if (field != null) {
                    surveys.get(i).see(row.line(), field);
                }
            }
        });
        return new TypedFile(
                file,
                surveys.stream().map(ColumnSurvey::finish).toList(),
                surveys.stream().flatMap(survey -> survey.doubt().stream()).toList());
    }

    /** Gives each row's values. None is cut or rounded to fit its column: that is an error. */
    public void forEachRow(Consumer<List<@Nullable Object>> action) {
        file.forEachRow(row -> {
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (Column column : columns) {
                String field = row.fields().get(values.size());
                Object value = field == null || (field.isBlank() && !(column.type instanceof SqlType.Text))
                        ? null
                        : value(column, field);
                if (value != null && column.declared && !fits(value, column.type)) {
                    throw ColumnSurvey.misfit(file, row.line(), column.name, String.valueOf(field), column.type);
                }
                values.add(value);
            }
            action.accept(values);
        });
    }

    /** All the values of a column are of one class, as a JDBC batch needs. */
    private static Object value(Column column, String field) {
        if (column.type instanceof SqlType.Bytes && field.strip().matches("(\\p{XDigit}{2})*+")) {
            return HexFormat.of().parseHex(field.strip());
        }
        Object value = column.spelling == null ? field : requireNonNullElse(column.spelling.read(field.strip()), field);
        if (value instanceof Number number) {
            return column.type == SqlType.Simple.FLOAT
                    ? (Object) number.doubleValue()
                    : value instanceof BigDecimal ? value : new BigDecimal(field.strip());
        }
        if (column.type instanceof SqlType.Timestamp timestamp) {
            Object timed = value instanceof LocalDate day ? day.atStartOfDay() : value;
            return timestamp.zoned() && timed instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : timed;
        }
        return value instanceof LocalDateTime moment && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate()
                : value;
    }

    private static boolean fits(Object value, SqlType type) {
        if (type instanceof SqlType.Text text) {
            return value.toString().stripTrailing().length() <= text.length()
                    && (text.characterSet() != SqlType.CharacterSet.LATIN || Latin.holds(value.toString()));
        }
        if (type.isExact() && value instanceof BigDecimal number) {
            SqlType.Decimal digits = SqlType.Decimal.holding(type);
            return number.signum() == 0
                    || (number.stripTrailingZeros().scale() <= digits.scale()
                            && number.precision() - number.scale() <= digits.precision() - digits.scale()
                            && !(type instanceof SqlType.Integral integral
                                    && number.toBigInteger().bitLength() >= 8 * integral.bytes()));
        }
        if (type instanceof SqlType.Timestamp timestamp && value instanceof TemporalAccessor moment) {
            return moment.get(ChronoField.MICRO_OF_SECOND) % (int) Math.pow(10, 6 - timestamp.precision()) == 0
                    && timestamp.zoned() == (value instanceof OffsetDateTime);
        }
        return type == SqlType.Simple.DATE
                ? value instanceof LocalDate
                : !(type instanceof SqlType.Bytes) || value instanceof byte[];
    }
}
