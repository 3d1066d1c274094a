package io.teradatamodels.local;

import io.teradatamodels.local.dictionary.Layout;
import io.teradatamodels.local.dictionary.ListedColumn;
import io.teradatamodels.local.dictionary.ListedIndex;
import io.teradatamodels.local.dictionary.ListedReference;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns that JDBC prescribes for each list of {@link DatabaseMetaData}. */
final class MetaDataLayouts {
    static final Layout<Name> SCHEMAS =
            new Layout<Name>().with("TABLE_SCHEM", name -> name).withEmpty("TABLE_CATALOG");

    static final Layout<StoredObject> TABLES = about(StoredObject::name)
            .with("TABLE_TYPE", StoredObject::kind)
            .with("REMARKS VARCHAR(255)", StoredObject::comment)
            .withEmpty("TYPE_CAT", "TYPE_SCHEM", "TYPE_NAME", "SELF_REFERENCING_COL_NAME", "REF_GENERATION");

    static final Layout<StoredObject> PROCEDURES = new Layout<StoredObject>()
            .withEmpty("PROCEDURE_CAT")
            .with("PROCEDURE_SCHEM", procedure -> procedure.name().database())
            .with("PROCEDURE_NAME", procedure -> procedure.name().name())
            .withEmpty("RESERVED1", "RESERVED2", "RESERVED3")
            .with("REMARKS VARCHAR(255)", StoredObject::comment)
            .with("PROCEDURE_TYPE SMALLINT", procedure -> DatabaseMetaData.procedureResultUnknown)
            .with("SPECIFIC_NAME", procedure -> procedure.name().name());

    static final Layout<ListedColumn> COLUMNS = about(
                    (ListedColumn column) -> column.owner().name())
            .with("COLUMN_NAME", ListedColumn::name)
            .with(
                    "DATA_TYPE INTEGER",
                    column -> column.definition()
                            .map(own -> new JdbcType(own.type()).code())
                            .orElse(Types.OTHER))
            .with("TYPE_NAME", column -> column.fact(own -> new JdbcType(own.type()).name()))
            .with("COLUMN_SIZE INTEGER", column -> column.fact(own -> new JdbcType(own.type()).precision()))
            .withEmpty("BUFFER_LENGTH INTEGER")
            .with("DECIMAL_DIGITS INTEGER", column -> column.fact(own -> new JdbcType(own.type()).scale()))
            .with("NUM_PREC_RADIX INTEGER", column -> 10)
            .with("NULLABLE INTEGER", MetaDataLayouts::nullability)
            .with("REMARKS VARCHAR(255)", ListedColumn::comment)
            .with("COLUMN_DEF VARCHAR(1024)", column -> column.fact(Column::shownDefault))
            .withEmpty("SQL_DATA_TYPE INTEGER", "SQL_DATETIME_SUB INTEGER")
            .with(
                    "CHAR_OCTET_LENGTH INTEGER",
                    column -> column.typeFact(type -> type.characterType() == 0 ? null : type.length()))
            .with("ORDINAL_POSITION INTEGER", ListedColumn::position)
            .with("IS_NULLABLE", column -> yesOrNo(isNullable(column)))
            .withEmpty("SCOPE_CATALOG", "SCOPE_SCHEMA", "SCOPE_TABLE", "SOURCE_DATA_TYPE SMALLINT")
            .with("IS_AUTOINCREMENT", column -> yesOrNo(column.identityCode() != null))
            .with("IS_GENERATEDCOLUMN", column -> "NO");

    static final Layout<ListedIndex.Part> PRIMARY_KEYS = about(
                    (ListedIndex.Part part) -> part.index().table().name())
            .with("COLUMN_NAME", ListedIndex.Part::column)
            .with("KEY_SEQ SMALLINT", ListedIndex.Part::position)
            .with("PK_NAME", part -> part.index().rule().givenName());

    static final Layout<ListedIndex.Part> INDEXES = about(
                    (ListedIndex.Part part) -> part.index().table().name())
            .with("NON_UNIQUE BYTEINT", part -> oneOrZero(!part.index().rule().unique()))
            .withEmpty("INDEX_QUALIFIER")
            .with("INDEX_NAME", part -> part.index().rule().givenName())
            .with("TYPE SMALLINT", part -> DatabaseMetaData.tableIndexHashed)
            .with("ORDINAL_POSITION SMALLINT", ListedIndex.Part::position)
            .with("COLUMN_NAME", ListedIndex.Part::column)
            .withEmpty("ASC_OR_DESC", "CARDINALITY BIGINT", "PAGES BIGINT", "FILTER_CONDITION");

    static final Layout<ListedReference> REFERENCES = new Layout<ListedReference>()
            .withEmpty("PKTABLE_CAT")
            .with("PKTABLE_SCHEM", key -> key.parent().database())
            .with("PKTABLE_NAME", key -> key.parent().name())
            .with("PKCOLUMN_NAME", ListedReference::parentColumn)
            .withEmpty("FKTABLE_CAT")
            .with("FKTABLE_SCHEM", key -> key.child().database())
            .with("FKTABLE_NAME", key -> key.child().name())
            .with("FKCOLUMN_NAME", ListedReference::childColumn)
            .with("KEY_SEQ SMALLINT", ListedReference::position)
            .with("UPDATE_RULE SMALLINT", key -> DatabaseMetaData.importedKeyNoAction)
            .with("DELETE_RULE SMALLINT", key -> DatabaseMetaData.importedKeyNoAction)
            .with("FK_NAME", key -> key.key().givenName())
            .withEmpty("PK_NAME")
            .with("DEFERRABILITY SMALLINT", key -> DatabaseMetaData.importedKeyNotDeferrable);

    static final Layout<JdbcType> TYPES = new Layout<JdbcType>()
            .with("TYPE_NAME", JdbcType::name)
            .with("DATA_TYPE INTEGER", JdbcType::code)
            .with("PRECISION INTEGER", JdbcType::precision)
            .with("LITERAL_PREFIX", JdbcType::literalPrefix)
            .with("LITERAL_SUFFIX", JdbcType::literalSuffix)
            .withEmpty("CREATE_PARAMS")
            .with("NULLABLE SMALLINT", type -> DatabaseMetaData.typeNullable)
            .with("CASE_SENSITIVE BYTEINT", type -> oneOrZero(type.type() instanceof SqlType.Text))
            .with(
                    "SEARCHABLE SMALLINT",
                    type -> type.type().isLarge() ? DatabaseMetaData.typePredNone : DatabaseMetaData.typeSearchable)
            .with("UNSIGNED_ATTRIBUTE BYTEINT", type -> 0)
            .with("FIXED_PREC_SCALE BYTEINT", type -> 0)
            .with("AUTO_INCREMENT BYTEINT", type -> oneOrZero(type.type().isExact()))
            .withEmpty("LOCAL_TYPE_NAME")
            .with("MINIMUM_SCALE SMALLINT", type -> 0)
            .with("MAXIMUM_SCALE SMALLINT", JdbcType::scale)
            .withEmpty("SQL_DATA_TYPE INTEGER", "SQL_DATETIME_SUB INTEGER")
            .with("NUM_PREC_RADIX INTEGER", type -> 10);

    private MetaDataLayouts() {}

    static Stream<JdbcType> widestTypes() {
        return Stream.of(
                        "BYTEINT",
                        "SMALLINT",
                        "INTEGER",
                        "BIGINT",
                        "DECIMAL(38,38)",
                        "NUMBER(38,38)",
                        "FLOAT",
                        "CHAR(64000)",
                        "VARCHAR(64000)",
                        "CLOB",
                        "BYTE(64000)",
                        "VARBYTE(64000)",
                        "BLOB",
                        "DATE",
                        "TIME(6)",
                        "TIMESTAMP(6)")
                .map(written -> new JdbcType(SqlParser.parseDataType(written)))
                .sorted(Comparator.comparing(JdbcType::code));
    }

    private static <T> Layout<T> about(Function<T, RelationName> relation) {
        return new Layout<T>()
                .withEmpty("TABLE_CAT")
                .with("TABLE_SCHEM", subject -> relation.apply(subject).database())
                .with("TABLE_NAME", subject -> relation.apply(subject).name());
    }

    private static boolean isNullable(ListedColumn column) {
        return column.definition().map(Column::nullable).orElse(true);
    }

    private static int nullability(ListedColumn column) {
        return isNullable(column) ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls;
    }

    private static String yesOrNo(boolean flag) {
        return flag ? "YES" : "NO";
    }

    private static int oneOrZero(boolean flag) {
        return flag ? 1 : 0;
    }
}
