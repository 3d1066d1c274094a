package io.teradatamodels.local;

import io.teradatamodels.local.rows.ParameterLiterals;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.TransactionMode;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The setters of {@link PreparedStatement}. */
class Parameters {
    final ParameterLiterals literals;
    /** Stands for a parameter that has not been set. */
    private static final Object UNSET = new Object();

    private final List<Object> values = new ArrayList<>();
    private final Map<Integer, Scalar> nulls = new HashMap<>();

    Parameters(TransactionMode mode) {
        this.literals = new ParameterLiterals(mode);
    }

    List<Scalar> parameters() throws SQLException {
        return heldValues().stream().map(literals::of).toList();
    }

    /** The values until the next is set, each as {@link ParameterLiterals#held} gave it. */
    List<Object> heldValues() throws SQLException {
        int unset = values.indexOf(UNSET);
        if (unset >= 0) {
            throw new SQLException("Parameter " + (unset + 1) + " has not been set.", "07001");
        }
        return values;
    }

    boolean isSet(int index) {
        return index <= values.size() && !UNSET.equals(values.get(index - 1));
    }

    public void clearParameters() {
        values.clear();
    }

    public void setNull(int index, int jdbcType) {
        set(index, nulls.computeIfAbsent(jdbcType, literals::nullOf));
    }

    public void setObject(int index, @Nullable Object value, int jdbcType) {
        if (value == null) {
            setNull(index, jdbcType);
        } else {
            set(index, literals.held(value));
        }
    }

    public void setObject(int index, @Nullable Object value) {
        setObject(index, value, Types.VARCHAR);
    }

    public void setString(int index, @Nullable String value) {
        setObject(index, value);
    }

    public void setByte(int index, byte value) {
        setObject(index, value);
    }

    public void setShort(int index, short value) {
        setObject(index, value);
    }

    public void setInt(int index, int value) {
        setObject(index, value);
    }

    public void setLong(int index, long value) {
        setObject(index, value);
    }

    public void setFloat(int index, float value) {
        setObject(index, value);
    }

    public void setDouble(int index, double value) {
        setObject(index, value);
    }

    public void setBigDecimal(int index, @Nullable BigDecimal value) {
        setObject(index, value, Types.DECIMAL);
    }

    /** The array may be null. Maven's plugin tools cannot parse the annotation that would say so. */
    public void setBytes(int index, byte[] value) {
        setObject(index, value, Types.VARBINARY);
    }

    public void setDate(int index, java.sql.@Nullable Date value) {
        setObject(index, value, Types.DATE);
    }

    public void setTime(int index, java.sql.@Nullable Time value) {
        setObject(index, value, Types.TIME);
    }

    public void setTimestamp(int index, java.sql.@Nullable Timestamp value) {
        setObject(index, value, Types.TIMESTAMP);
    }

    private void set(int index, Object held) {
        while (values.size() < index) {
            values.add(UNSET);
        }
        values.set(index - 1, held);
    }
}
