package io.teradatamodels.materialize.bteq;

import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.DefaultFormats;
import io.teradatamodels.sql.types.FormatPhrases;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.TextForms;
import io.teradatamodels.sql.value.Values;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A column of a report, with the title and the FORMAT that Teradata gives it in field mode. */
record ReportColumn(String title, SqlType type, Optional<String> format) {
    /** Two slashes start a new line of a title. */
    List<String> titleLines() {
        return title.isBlank() ? List.of() : List.of(title.split("//", -1));
    }

    int width() {
        int ofTitle = titleLines().stream().mapToInt(String::length).max().orElse(0);
        return Math.max(ofTitle, valueWidth());
    }

    private int valueWidth() {
        if (type instanceof SqlType.Text text) {
            return format.map(phrase -> FormatPhrases.width(phrase, type)).orElse(text.length());
        }
        if (type instanceof SqlType.Bytes bytes) {
            return 2 * bytes.length();
        }
        return DefaultFormats.width(type, format.or(() -> DefaultFormats.of(type)));
    }

    /** {@code value} is as {@link ResultText} gives it. */
    String show(String value) {
        if (type.isNumeric() || type.isTemporal()) {
            return TextForms.write(type, Values.decode(type, value), format);
        }
        return type instanceof SqlType.Text && format.isPresent() ? StringUtils.left(value, valueWidth()) : value;
    }

    /** Text stands to the left, and all else to the right. */
    String pad(String text) {
        return type instanceof SqlType.Text || type instanceof SqlType.Bytes
                ? StringUtils.rightPad(text, width())
                : StringUtils.leftPad(text, width());
    }
}
