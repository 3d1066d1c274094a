package io.teradatamodels.spec;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.files.Declared;
import io.teradatamodels.files.FileFormat;
import io.teradatamodels.files.Numeral;
import io.teradatamodels.files.Vardate;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * How a node's files are written, and what it declares of their columns.
 *
 * @param keepsSpaces whether the spaces in a heading stay in its column's name
 */
public record FileSettings(FileFormat format, List<Column> columns, boolean keepsSpaces) {
    /** {@code type} is the declared one, or else the one that its formats or its stamp call for. */
    public record Column(
            Name name, Position position, Optional<SqlType> type, Vardate vardate, Numeral numeral, Source source) {
        public Optional<Declared> declared() {
            return type.map(this::as);
        }

        /** Its formats, for the type that a table has. */
        public Declared as(SqlType stored) {
            return new Declared(stored, vardate, numeral);
        }
    }

    /** Where a column's values come from. */
    public sealed interface Source {}

    /** The field under a heading. */
    public record Field(Name heading) implements Source {}

    /** The template of a SQL expression over the file's columns. */
    public record Derived(SourceText expression) implements Source {}

    /** A fact about where a row came from. */
    public enum Stamp implements Source {
        FILE(SqlType.Text.varchar(1024, SqlType.CharacterSet.UNICODE).with(SqlType.CaseRule.CASESPECIFIC)),
        LINE(SqlType.Integral.INTEGER),
        RUN_DATE(SqlType.Simple.DATE);

        @SuppressWarnings("ImmutableEnumChecker")
        private final SqlType type;

        Stamp(SqlType type) {
            this.type = type;
        }

        public SqlType type() {
            return type;
        }

        public boolean suits(SqlType other) {
            return switch (this) {
                case FILE -> other instanceof SqlType.Text && !other.isLarge();
                case LINE -> other.isExact();
                case RUN_DATE -> other == SqlType.Simple.DATE;
            };
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Optional<Column> column(Name name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    /** The column that holds a stamp, if one does. */
    public Optional<Name> stamped(Stamp stamp) {
        return columns.stream()
                .filter(column -> column.source() == stamp)
                .map(Column::name)
                .findFirst();
    }

    /** These settings for a file whose fields fill some columns in order. Each column keeps what its field declares. */
    public FileSettings filling(List<Name> names, Position position) {
        List<Column> renamed = new ArrayList<>();
        for (Name name : names) {
            Column own = columns.isEmpty()
                    ? new Column(name, position, Optional.empty(), Vardate.NONE, Numeral.USUAL, new Field(name))
                    : columns.get(renamed.size());
            renamed.add(new Column(
                    name,
                    own.position(),
                    own.type(),
                    own.vardate(),
                    own.numeral(),
                    own.source() instanceof Field ? new Field(name) : own.source()));
        }
        List<String> headings = renamed.stream()
                .filter(column -> column.source() instanceof Field)
                .map(column -> column.name().text())
                .toList();
        return new FileSettings(format.inOrder(headings), renamed, keepsSpaces);
    }
}
