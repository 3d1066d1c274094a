package io.teradatamodels.local;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.describe.DictionaryBrowser;
import io.teradatamodels.local.dictionary.Layout;
import io.teradatamodels.local.dictionary.ListedIndex;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredObject.Kind;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.sql.types.Name;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@link DatabaseMetaData} that list what is in the database, behind a {@link Facade}. As with Teradata's
 * driver, a database is a schema, and there are no catalogs.
 */
final class CatalogMetaData extends ProductMetaData {
    CatalogMetaData(LocalConnection connection) {
        super(connection);
    }

    public ResultSet getCatalogs() throws SQLException {
        return none("TABLE_CAT");
    }

    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        return rows(
                MetaDataLayouts.SCHEMAS,
                browser -> browser.objects()
                        .filter(object -> object.kind() == Kind.DATABASE)
                        .map(database -> database.name().database())
                        .filter(like(schema)));
    }

    public ResultSet getTableTypes() throws SQLException {
        return rows(new Layout<Kind>().with("TABLE_TYPE", kind -> kind), browser -> Stream.of(Kind.TABLE, Kind.VIEW));
    }

    /** The types may be null. Maven's plugin tools cannot parse the annotation that would say so. */
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String[] types)
            throws SQLException {
        return rows(
                MetaDataLayouts.TABLES,
                browser -> relations(browser, like(schema), like(table))
                        .filter(object -> types == null
                                || Strings.CI.equalsAny(object.kind().name(), types))
                        .sorted(Comparator.comparing(StoredObject::kind)));
    }

    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        Predicate<Name> wanted = like(column);
        return rows(
                MetaDataLayouts.COLUMNS,
                browser -> relations(browser, like(schema), like(table))
                        .flatMap(browser::columns)
                        .filter(found -> wanted.test(found.name())));
    }

    /** A table with no PRIMARY KEY gives its unique primary index, which serves as one. */
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return rows(
                MetaDataLayouts.PRIMARY_KEYS,
                browser -> relations(browser, is(schema), is(table))
                        .filter(object -> object.kind() == Kind.TABLE)
                        .flatMap(CatalogMetaData::keyColumns)
                        .sorted(Comparator.comparing(ListedIndex.Part::column)));
    }

    public ResultSet getIndexInfo(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            boolean unique,
            boolean approximate)
            throws SQLException {
        return rows(
                MetaDataLayouts.INDEXES,
                browser -> relations(browser, is(schema), is(table))
                        .flatMap(ListedIndex::of)
                        .filter(index -> index.rule().unique() || !unique)
                        .sorted(Comparator.comparing(index -> !index.rule().unique()))
                        .flatMap(ListedIndex::parts));
    }

    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(null, null, null, catalog, schema, table);
    }

    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(catalog, schema, table, null, null, null);
    }

    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parent,
            @Nullable String childCatalog,
            @Nullable String childSchema,
            @Nullable String child)
            throws SQLException {
        return rows(
                MetaDataLayouts.REFERENCES,
                browser -> browser.references()
                        .filter(key -> is(parentSchema).test(key.parent().database())
                                && is(parent).test(key.parent().name()))
                        .filter(key -> is(childSchema).test(key.child().database())
                                && is(child).test(key.child().name()))
                        .sorted(Comparator.comparing(
                                key -> key.parent().database().key() + "."
                                        + key.parent().name().key() + " " + key.child())));
    }

    public ResultSet getTypeInfo() throws SQLException {
        return rows(MetaDataLayouts.TYPES, browser -> MetaDataLayouts.widestTypes());
    }

    public ResultSet getProcedures(@Nullable String catalog, @Nullable String schema, @Nullable String procedure)
            throws SQLException {
        return rows(
                MetaDataLayouts.PROCEDURES,
                browser -> browser.objects()
                        .filter(object -> object.kind() == Kind.PROCEDURE)
                        .filter(object -> like(schema).test(object.name().database())
                                && like(procedure).test(object.name().name())));
    }

    public ResultSet getUDTs(@Nullable String catalog, @Nullable String schema, @Nullable String type, int[] types)
            throws SQLException {
        return none(
                "TYPE_CAT",
                "TYPE_SCHEM",
                "TYPE_NAME",
                "CLASS_NAME",
                "DATA_TYPE INTEGER",
                "REMARKS",
                "BASE_TYPE SMALLINT");
    }

    private static Stream<StoredObject> relations(
            DictionaryBrowser browser, Predicate<Name> database, Predicate<Name> name) {
        return browser.objects()
                .filter(object -> object.kind() == Kind.TABLE || object.kind() == Kind.VIEW)
                .filter(object -> database.test(object.name().database())
                        && name.test(object.name().name()));
    }

    private static Predicate<Name> is(@Nullable String wanted) {
        return name -> wanted == null || name.equals(new Name(wanted));
    }

    /** JDBC's patterns are those of LIKE, with a backslash to escape. */
    private static Predicate<Name> like(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        String expression = Pattern.compile("(?s)\\\\(.)|%+|.")
                .matcher(pattern.toLowerCase(Locale.ROOT))
                .results()
                .map(CatalogMetaData::expression)
                .collect(joining());
        Predicate<String> matches = Pattern.compile(expression, Pattern.DOTALL).asMatchPredicate();
        return name -> matches.test(name.key());
    }

    private ResultSet none(String... columns) throws SQLException {
        return rows(new Layout<>().withEmpty(columns), browser -> Stream.empty());
    }

    private <T> ResultSet rows(Layout<T> layout, Function<DictionaryBrowser, Stream<T>> subjects) throws SQLException {
        StatementResult.Rows rows = connection.session().browse(browser -> layout.list(subjects.apply(browser)));
        return Facade.of(ResultSet.class, new LocalResultSet(connection.createStatement(), rows, connection.labels, 0));
    }

    /** The regular expression for one wildcard or character of a pattern. Group 1 is a character after a backslash. */
    private static String expression(MatchResult part) {
        if (part.group(1) != null) {
            return Pattern.quote(part.group(1));
        }
        return switch (part.group().charAt(0)) {
            case '%' -> ".*";
            case '_' -> ".";
            default -> Pattern.quote(part.group());
        };
    }

    private static Stream<ListedIndex.Part> keyColumns(StoredObject table) {
        Optional<Rule> key = Stream.of(Rule.Kind.PRIMARY_KEY, Rule.Kind.PRIMARY_INDEX)
                .flatMap(kind -> table.table().rules(kind).stream())
                .filter(Rule::unique)
                .findFirst();
        return key.stream().flatMap(rule -> new ListedIndex(table, 1, rule).parts());
    }
}
