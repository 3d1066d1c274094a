package io.teradatamodels.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.DatePattern;
import io.teradatamodels.files.Declared;
import io.teradatamodels.files.FileFormat;
import io.teradatamodels.files.Vardate;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** How a node's files are written, and what it declares of their columns. */
public record FileSettings(FileFormat format, Map<Name, SqlType> types, Map<Name, Vardate> formats) {
    public static FileSettings of(Resource resource, Config config) {
        Map<Name, SqlType> types = new LinkedHashMap<>();
        Map<Name, Vardate> formats = new HashMap<>();
        for (Resource.Column column : resource.details().columns()) {
            // A seed's or a source's data_type may be mere documentation.
            (resource.kind() == Kind.LOAD ? column.dataType().map(Resource::type) : column.type())
                    .ifPresent(type -> types.put(column.name(), type));
        }
        config.get("column_types")
                .ifPresent(configured ->
                        configured.map().forEach((name, type) -> types.put(new Name(name), Resource.type(type))));
        for (Resource.Column column : resource.details().columns()) {
            Vardate vardate = new Vardate(
                    column.written().get("format_in").map(FileSettings::pattern),
                    column.written().get("format_out").map(FileSettings::pattern));
            formats.put(column.name(), vardate);
            Optional.ofNullable(types.get(column.name()))
                    .or(vardate::naturalType)
                    .flatMap(vardate::objection)
                    .ifPresent(objection -> {
                        throw new DiagnosticException(
                                column.position(), "Column " + column.name() + ": " + objection, "");
                    });
        }
        return new FileSettings(format(resource, config), types, formats);
    }

    /** A column's type and formats, if the project tells its type. */
    public Optional<Declared> declared(Name column) {
        return Optional.ofNullable(types.get(column))
                .or(vardate(column)::naturalType)
                .map(type -> new Declared(type, vardate(column)));
    }

    public Vardate vardate(Name column) {
        return formats.getOrDefault(column, Vardate.NONE);
    }

    private static DatePattern pattern(Value written) {
        try {
            return new DatePattern(written.text());
        } catch (IllegalArgumentException invalid) {
            throw new DiagnosticException(
                    written.position(),
                    "'" + written.text() + "' is not a date format. " + invalid.getMessage(),
                    "The tokens are YYYY YY MM MMM MMMM DD DDD EEE EEEE HH MI SS S(n) T Z, with B for a space and D for a full stop.");
        }
    }

    private static FileFormat format(Resource resource, Config config) {
        Optional<String> delimiter = config.text("delimiter").map(text -> text.equals("\\t") ? "\t" : text);
        String quote = config.text("quote").orElse("\"");
        if (quote.length() != 1
                || delimiter
                        .filter(text -> StringUtils.containsAny(text, quote + "\r\n"))
                        .isPresent()) {
            throw new DiagnosticException(
                    resource.position(),
                    "The quote must be one character, and the delimiter cannot hold it or a line break.",
                    "");
        }
        List<Resource.Column> columns = resource.details().columns();
        List<Integer> widths = columns.stream()
                .flatMap(column -> column.written().get("width").stream())
                .map(Value::count)
                .toList();
        if (!widths.isEmpty() && (widths.size() < columns.size() || widths.contains(0) || delimiter.isPresent())) {
            throw new DiagnosticException(
                    resource.position(),
                    "With fixed widths, every column needs a width of at least 1, and there is no delimiter.",
                    "");
        }
        boolean header = config.flag("header", true);
        if (!header && columns.isEmpty()) {
            throw new DiagnosticException(
                    resource.position(),
                    "With no header, the columns need their names.",
                    "List them under 'columns', in the order of the file.");
        }
        return new FileFormat(
                delimiter,
                quote.charAt(0),
                config.get("skip_rows").map(Value::count).orElse(0),
                config.get("encoding").map(Value::charset).orElse(UTF_8),
                config.text("null_marker"),
                config.text("decimal_mark").map(mark -> mark.charAt(0)),
                header,
                header && widths.isEmpty()
                        ? List.of()
                        : columns.stream().map(column -> column.name().text()).toList(),
                widths);
    }
}
