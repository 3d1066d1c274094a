package io.teradatamodels.materialize.bteq;

import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.DefaultFormats;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Values as a workstation's BTEQ and FastLoad store them in a record: little-endian numbers, and text with its length or its padding. */
final class BinaryFields {
    private static final int DATE_BASE = 19_000_000;

    private BinaryFields() {}

    /** Throws {@link BufferUnderflowException} if the record is too short. */
    static @Nullable Object read(ByteBuffer record, SqlType type, Charset encoding) {
        if (type == SqlType.Simple.FLOAT) {
            return BigDecimal.valueOf(record.getDouble());
        }
        if (type == SqlType.Simple.DATE) {
            int stored = record.getInt();
            int day = stored + DATE_BASE;
            return stored == 0 ? null : LocalDate.of(day / 10_000, day / 100 % 100, day % 100);
        }
        if (type.isExact()) {
            byte[] digits = new byte[size(type)];
            record.get(digits);
            ArrayUtils.reverse(digits);
            return new BigDecimal(
                    new BigInteger(digits), SqlType.Decimal.holding(type).scale());
        }
        byte[] text = new byte[isVarying(type) ? Short.toUnsignedInt(record.getShort()) : size(type)];
        record.get(text);
        return new String(text, encoding);
    }

    /** {@code value} is as {@link ResultText} gives it. A null is written as zero or as blanks. */
    static void write(ByteBuffer record, SqlType type, @Nullable String value, CharsetEncoder encoder)
            throws CharacterCodingException {
        if (type == SqlType.Simple.FLOAT) {
            record.putDouble(value == null ? 0 : Double.parseDouble(value));
        } else if (type == SqlType.Simple.DATE) {
            record.putInt(value == null ? 0 : Integer.parseInt(value.replace("-", "")) - DATE_BASE);
        } else if (type.isExact()) {
            BigInteger digits = new BigDecimal(Objects.requireNonNullElse(value, "0"))
                    .movePointRight(SqlType.Decimal.holding(type).scale())
                    .toBigIntegerExact();
            for (int i = 0; i < size(type); i++) {
                record.put(digits.shiftRight(Byte.SIZE * i).byteValue());
            }
        } else if (isVarying(type)) {
            ByteBuffer text = encoder.encode(CharBuffer.wrap(StringUtils.defaultString(value)));
            record.putShort((short) text.remaining()).put(text);
        } else {
            record.put(encoder.encode(
                    CharBuffer.wrap(StringUtils.rightPad(StringUtils.defaultString(value), size(type)))));
        }
    }

    static boolean takes(SqlType type) {
        return type.isExact()
                || type.isTemporal()
                || type == SqlType.Simple.FLOAT
                || (type instanceof SqlType.Text && !type.isLarge());
    }

    private static boolean isVarying(SqlType type) {
        return type instanceof SqlType.Text text && text.kind() == SqlType.Text.Kind.VARCHAR;
    }

    private static int size(SqlType type) {
        if (type instanceof SqlType.Integral integral) {
            return integral.bytes();
        }
        if (type instanceof SqlType.Decimal decimal) {
            return decimal.bytes();
        }
        return type instanceof SqlType.Text text ? text.length() : DefaultFormats.width(type, Optional.empty());
    }
}
