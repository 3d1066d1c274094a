package io.teradatamodels.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.DatePattern;
import io.teradatamodels.files.Declared;
import io.teradatamodels.files.FileFormat;
import io.teradatamodels.files.Numeral;
import io.teradatamodels.files.Vardate;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.FileSettings.Column;
import io.teradatamodels.spec.FileSettings.Stamp;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads how the files of a seed, a sample or a load are written, and fails on settings that do not suit each other. */
public record FileSettingsReader(Resource resource, Config config) {
    private static final int LONGEST_RECORD = 1 << 20;

    /** The digits of a number whose field has no width. */
    private static final int USUAL_DIGITS = 18;

    private static final List<String> FIELD_KEYS =
            List.of("from", "width", "format_in", "number_format", "implied_decimals", "century_break");

    public FileSettings settings() {
        Map<Name, Value> typed = new LinkedHashMap<>();
        config.get("column_types").ifPresent(all -> all.map().forEach((name, type) -> typed.put(new Name(name), type)));
        List<Column> columns = new ArrayList<>();
        for (Resource.Column listed : resource.details().columns()) {
            columns.add(column(listed, Optional.ofNullable(typed.remove(listed.name()))));
        }
        FileFormat format = format(columns);
        typed.forEach((name, type) -> columns.add(new Column(
                name,
                type.keyPosition(),
                Optional.of(Resource.type(type)),
                Vardate.NONE,
                Numeral.USUAL,
                new FileSettings.Field(name))));
        return new FileSettings(format, columns, config.flag("quote_columns", isDbtSeed()));
    }

    private Column column(Resource.Column listed, Optional<Value> configuredType) {
        Value written = listed.written();
        FileSettings.Source source = source(listed);
        Vardate vardate = new Vardate(
                written.get("format_in").map(FileSettingsReader::pattern),
                written.get("format_out").map(FileSettingsReader::pattern),
                centuryBreak(written));
        if (written.get("century_break").isPresent()
                && vardate.in().filter(DatePattern::hasShortYear).isEmpty()) {
            throw objection(listed, "century_break needs a format_in with YY.");
        }
        Numeral numeral = numeral(listed);

        Optional<SqlType> declared = configuredType.map(Resource::type).or(() -> listedType(listed));
        Optional<SqlType> type = declared.or(vardate::naturalType)
                .or(() -> numeral.naturalType(
                        written.get("width").map(Value::count).orElse(USUAL_DIGITS)))
                .or(() -> stampType(source));
        type.flatMap(known -> new Declared(known, vardate, numeral).objection()).ifPresent(objection -> {
            throw objection(listed, objection);
        });
        if (source instanceof Stamp stamp && !stamp.suits(type.orElseThrow())) {
            throw objection(
                    listed,
                    "the stamp " + stamp.word() + " needs a type such as "
                            + stamp.type().brief() + ".");
        }
        return new Column(listed.name(), listed.position(), type, vardate, numeral, source);
    }

    /** A seed's or a source's data_type may be mere documentation, so only a load's must be a type. */
    private Optional<SqlType> listedType(Resource.Column listed) {
        if (isDbtSeed()) {
            return Optional.empty();
        }
        return resource.kind() == Kind.LOAD ? listed.dataType().map(Resource::type) : listed.type();
    }

    private boolean isDbtSeed() {
        return resource.kind() == Kind.SEED && resource.isOfDbt();
    }

    private FileFormat.Origin origin() {
        if (isDbtSeed()) {
            return FileFormat.Origin.DBT_SEED;
        }
        return resource.kind() == Kind.LOAD ? FileFormat.Origin.FEED : FileFormat.Origin.PROJECT;
    }

    private static Optional<SqlType> stampType(FileSettings.Source source) {
        return source instanceof Stamp stamp ? Optional.of(stamp.type()) : Optional.empty();
    }

    private static FileSettings.Source source(Resource.Column listed) {
        Value written = listed.written();
        Optional<Value> derived = written.get("derived");
        Optional<Value> stamp = written.get("stamp");
        if (derived.isEmpty() && stamp.isEmpty()) {
            return new FileSettings.Field(written.get("from")
                    .map(heading -> new Name(heading.text().strip()))
                    .orElse(listed.name()));
        }
        if (derived.isPresent() && stamp.isPresent()) {
            throw objection(listed, "it cannot be both derived and a stamp.");
        }
        for (String key : FIELD_KEYS) {
            if (written.get(key).isPresent()) {
                throw objection(listed, "it is not read from the file, so it takes no '" + key + "'.");
            }
        }
        if (derived.isPresent()) {
            return new FileSettings.Derived(derived.get().source());
        }
        String word = stamp.orElseThrow()
                .choice(Stream.of(Stamp.values()).map(Stamp::word).toList());
        return Stamp.valueOf(word.toUpperCase(Locale.ROOT));
    }

    private int centuryBreak(Value column) {
        Optional<Value> written = column.get("century_break").or(() -> config.get("century_break"));
        if (written.isPresent() && written.get().count() > 100) {
            throw new DiagnosticException(
                    written.get().position(),
                    "A century_break is from 0 to 100.",
                    "Years of two digits below it are in the 2000s, and the others in the 1900s.");
        }
        return written.map(Value::count).orElse(Vardate.USUAL_CENTURY_BREAK);
    }

    private Numeral numeral(Resource.Column listed) {
        Value written = listed.written();
        String notation = written.get("number_format")
                .map(format -> format.choice(List.of("plain", "overpunch", "packed")))
                .orElse("plain");
        int decimals = written.get("implied_decimals").map(Value::count).orElse(0);
        if (decimals > SqlType.Decimal.MAXIMUM_PRECISION) {
            throw objection(listed, "a number has at most " + SqlType.Decimal.MAXIMUM_PRECISION + " decimal places.");
        }
        if (notation.equals("packed") && config.get("record_length").isEmpty()) {
            throw objection(
                    listed, "a packed number may hold the bytes of a line end, so its file needs a record_length.");
        }
        return new Numeral(Numeral.Notation.valueOf(notation.toUpperCase(Locale.ROOT)), decimals);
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

    private FileFormat format(List<Column> columns) {
        List<String> headings = new ArrayList<>();
        List<FileFormat.Field> widths = new ArrayList<>();
        Set<FileSettings.Source> sources = new HashSet<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Resource.Column listed = resource.details().columns().get(i);
            if (!sources.add(column.source()) && resource.kind() == Kind.LOAD) {
                throw objection(listed, "an earlier column has the same source. To copy a column, use 'derived'.");
            }
            if (column.source() instanceof FileSettings.Field field) {
                headings.add(field.heading().text());
                boolean packed = column.numeral().notation() == Numeral.Notation.PACKED;
                listed.written()
                        .get("width")
                        .ifPresent(width -> widths.add(new FileFormat.Field(width.count(), packed)));
            }
        }
        Optional<Integer> recordLength = config.get("record_length").map(Value::count);
        boolean fixed = !widths.isEmpty() || recordLength.isPresent();
        boolean header = config.flag("header", recordLength.isEmpty());
        if (!header && headings.isEmpty() && !config.flag("by_position", false)) {
            throw problem(
                    "With no header, the columns need their names.",
                    "List them under 'columns', in the order of the file.");
        }

        FileFormat.Layout layout = fixed ? fixed(widths, headings.size(), recordLength) : separated();
        return new FileFormat(
                origin(),
                layout,
                config.get("skip_rows").map(Value::count).orElse(0),
                config.get("encoding").map(Value::charset).orElse(UTF_8),
                config.text("null_marker"),
                config.text("decimal_mark")
                        .map(mark -> mark.charAt(0))
                        .or(() -> Optional.of('.').filter(usual -> isDbtSeed())),
                header,
                header && !fixed ? List.of() : headings,
                config.text("empty_rows")
                        .map("keep"::equalsIgnoreCase)
                        .or(() -> Optional.of(true).filter(usual -> isDbtSeed())),
                config.get("trailer").map(trailer -> trailer.require("prefix").text()),
                config.get("last_line").map(Value::count).orElse(Integer.MAX_VALUE));
    }

    private FileFormat.Layout fixed(List<FileFormat.Field> widths, int columns, Optional<Integer> recordLength) {
        if (widths.isEmpty()
                || widths.size() < columns
                || widths.stream().anyMatch(field -> field.width() == 0 || field.width() > LONGEST_RECORD)
                || config.text("delimiter").isPresent()
                || config.own("escape").isPresent()) {
            throw problem(
                    "With fixed widths, every column needs a width of at least 1, and there is no delimiter or escape.",
                    "");
        }
        FileFormat.Fixed layout = new FileFormat.Fixed(widths, recordLength, config.flag("allow_short_rows", false));
        if (recordLength.isPresent() && (recordLength.get() < layout.width() || recordLength.get() > LONGEST_RECORD)) {
            throw problem(
                    "The record_length must be from " + layout.width() + ", the columns' widths together, to "
                            + LONGEST_RECORD + ".",
                    "");
        }
        return layout;
    }

    private FileFormat.Layout separated() {
        Optional<String> delimiter = config.text("delimiter").map(text -> text.equals("\\t") ? "\t" : text);
        String written = config.text("quote").orElse("\"");
        String quote = written.equalsIgnoreCase("none") ? String.valueOf(FileFormat.Separated.NO_QUOTE) : written;
        if (quote.length() != 1 || StringUtils.containsAny(delimiter.orElse(""), quote + "\r\n")) {
            throw problem(
                    "The quote must be one character or none, and the delimiter cannot hold it or a line break.", "");
        }
        // A doubled quote is always read as one, so that escape needs nothing of us.
        Optional<String> escape = config.text("escape").filter(text -> !text.equals(quote));
        if (escape.isPresent()
                && (escape.get().length() != 1 || (delimiter.orElse(",;\t|") + "\r\n").contains(escape.get()))) {
            throw problem("The escape must be one character, and not a delimiter or a line break.", "");
        }
        return new FileFormat.Separated(delimiter, quote.charAt(0), escape.map(text -> text.charAt(0)));
    }

    private DiagnosticException problem(String message, String hint) {
        return new DiagnosticException(resource.position(), message, hint);
    }

    private static DiagnosticException objection(Resource.Column column, String objection) {
        return new DiagnosticException(column.position(), "Column " + column.name() + ": " + objection, "");
    }
}
