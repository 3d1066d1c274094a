package io.teradatamodels.local.dictionary;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.Definition.CreateTable.Lifetime;
import io.teradatamodels.sql.types.DefaultFormats;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition. DuckDB knows the table and its columns only by their {@code storage} names, which never change,
 * and holds no index or constraint: we enforce the rules ourselves.
 */
public record StoredTable(
        String storage, Lifetime lifetime, boolean set, boolean preserveRows, List<Column> columns, List<Rule> rules) {
    /** A column. Its default is the text of an expression, and {@code compress} its whole COMPRESS phrase. */
    public record Column(
            Name name,
            String storage,
            SqlType type,
            boolean nullable,
            boolean uppercase,
            @Nullable String format,
            @Nullable String defaultValue,
            @Nullable Identity identity,
            @Nullable String title,
            @Nullable String compress) {
        public Catalog.Column described() {
            return new Catalog.Column(name, type, Optional.ofNullable(format), Optional.ofNullable(title));
        }

        /** Its own format, or else that of its type. */
        public @Nullable String shownFormat() {
            if (format != null) {
                return format;
            }
            if (type instanceof SqlType.Text text && !type.isLarge()) {
                return "X(" + text.length() + ")";
            }
            return DefaultFormats.of(type).orElse(null);
        }

        /** Its default as the dictionary spells it, which may be cut short, and for a keyword is not SQL. */
        public @Nullable String shownDefault() {
            return defaultValue == null ? null : StringUtils.left(Titles.ofDefault(defaultValue), 1024);
        }

        @Nullable
        String compressedValues() {
            return compress == null ? null : StringUtils.stripToNull(compress.substring("COMPRESS".length()));
        }

        public Column named(Name other) {
            return new Column(
                    other, storage, type, nullable, uppercase, format, defaultValue, identity, title, compress);
        }

        public Column withoutIdentity() {
            return new Column(name, storage, type, nullable, uppercase, format, defaultValue, null, title, compress);
        }
    }

    /** A limit that is absent is that of the column's type. */
    public record Identity(
            boolean always,
            long start,
            long increment,
            @Nullable Long minimum,
            @Nullable Long maximum,
            boolean cycle) {}

    /**
     * An index, a constraint or a level of partitioning.
     *
     * @param text the expression of a check or a partitioning, or the storage name of a foreign key's parent
     * @param onColumn whether it is a check with no name that was written in its column's definition
     */
    public record Rule(
            Kind kind,
            Name name,
            boolean unique,
            List<Name> columns,
            String text,
            List<Name> parentColumns,
            boolean onColumn) {
        public Rule(Kind kind, Name name, boolean unique, List<Name> columns, String text, List<Name> parentColumns) {
            this(kind, name, unique, columns, text, parentColumns, false);
        }

        public Rule writtenOnColumn() {
            return new Rule(kind, name, unique, columns, text, parentColumns, true);
        }

        public enum Kind {
            PRIMARY_INDEX,
            SECONDARY_INDEX,
            PRIMARY_KEY,
            UNIQUE,
            CHECK,
            PARTITIONING,
            FOREIGN_KEY,
            UNENFORCED_FOREIGN_KEY,
            /** For a foreign table: its name is a prefix of the object store, and its text the folder that stood in for it. */
            FOLDER,
            /** A period. Its columns are its own or the two that it is derived from, and its text is its role. */
            PERIOD
        }

        public @Nullable Name givenName() {
            return name.text().isEmpty() ? null : name;
        }

        public boolean isIndex() {
            return kind.compareTo(Kind.UNIQUE) <= 0;
        }

        public boolean isForeignKey() {
            return kind == Kind.FOREIGN_KEY || kind == Kind.UNENFORCED_FOREIGN_KEY;
        }
    }

    public Optional<Column> column(Name name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public Column require(Name name) {
        return column(name)
                .orElseThrow(
                        () -> new Failure(ErrorCode.COLUMN_NOT_FOUND, "Column " + name + " not found in the table."));
    }

    public List<Rule> rules(Rule.Kind kind) {
        return rules.stream().filter(rule -> rule.kind() == kind).toList();
    }

    public List<Name> columns(Rule.Kind kind) {
        return rules(kind).stream().flatMap(rule -> rule.columns().stream()).toList();
    }

    public String storageColumns() {
        return columns.stream().map(Column::storage).collect(joining(", "));
    }

    public Catalog.Table described(RelationName name) {
        return new Catalog.Table(
                name,
                columns.stream().map(Column::described).toList(),
                true,
                columns(Rule.Kind.PRIMARY_INDEX),
                columns(Rule.Kind.PARTITIONING),
                periods());
    }

    public List<Catalog.Period> periods() {
        return rules(Rule.Kind.PERIOD).stream()
                .map(rule -> new Catalog.Period(rule.name(), Catalog.Period.Role.valueOf(rule.text()), rule.columns()))
                .toList();
    }

    public StoredTable with(List<Column> otherColumns, List<Rule> otherRules) {
        return new StoredTable(
                storage, lifetime, set, preserveRows, List.copyOf(otherColumns), List.copyOf(otherRules));
    }
}
