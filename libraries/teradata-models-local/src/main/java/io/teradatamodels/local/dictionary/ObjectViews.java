package io.teradatamodels.local.dictionary;

import static io.teradatamodels.local.dictionary.SystemView.about;
import static io.teradatamodels.local.dictionary.SystemView.time;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.local.dictionary.SystemView.Source;
import io.teradatamodels.sql.types.DictionaryType;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The views of DBC about tables, views and their parts. */
final class ObjectViews {
    /** {@code parents} has the parent of every foreign key. */
    private record Listed(DictionaryEntry entry, List<String> parents) {
        StoredObject object() {
            return entry.object();
        }

        int children() {
            return object().shape() == null
                    ? 0
                    : Collections.frequency(parents, object().table().storage());
        }
    }

    private record Check(RelationName table, Rule rule) {}

    private record Collected(RelationName table, int id, Notes.Statistic statistic) {}

    private ObjectViews() {}

    static Stream<SystemView<?>> all() {
        return Stream.of(
                tables(),
                columns(),
                indices(),
                checks(),
                references("All_RI_ChildrenV"),
                references("All_RI_ParentsV"),
                statistics(),
                joinIndices(),
                SystemView.empty("ErrorTblsV", "ErrTblDbName", "ErrTblName", "BaseTblDbName", "BaseTblName"),
                triggers());
    }

    private static SystemView<Listed> tables() {
        return new SystemView<>(
                "TablesV",
                ObjectViews::withChildren,
                about((Listed row) -> row.entry().name())
                        .with("TableKind CHAR(1)", row -> row.entry().kindCode())
                        .with(
                                "CheckOpt CHAR(1)",
                                row -> row.object().shape() != null
                                        && !row.object().table().set())
                        .with("CreatorName", row -> row.object().notes().creator())
                        .with("CommentString VARCHAR(255)", row -> row.object().comment())
                        .with("RequestText VARCHAR(12500)", row -> row.object().text())
                        .with(
                                "CreateTimeStamp TIMESTAMP(0)",
                                row -> time(row.object().notes().createdAt()))
                        .with(
                                "LastAlterTimeStamp TIMESTAMP(0)",
                                row -> time(row.object().notes().createdAt()))
                        .with(
                                "PartitioningLevels SMALLINT",
                                row -> rules(row.object(), rule -> rule.kind() == Rule.Kind.PARTITIONING)
                                        .count())
                        .with(
                                "ParentCount SMALLINT",
                                row -> rules(row.object(), Rule::isForeignKey).count())
                        .with("ChildCount SMALLINT", Listed::children)
                        .with(
                                "PIColumnCount SMALLINT",
                                row -> rules(row.object(), rule -> rule.kind() == Rule.Kind.PRIMARY_INDEX)
                                        .mapToInt(rule -> rule.columns().size())
                                        .sum())
                        .with("LastAlterName", row -> row.object().notes().creator())
                        .with(
                                "RequestTxtOverFlow CHAR(1)",
                                row -> row.object().text().length() > 12_500 ? "R" : null)
                        .with("ProtectionType CHAR(1)", row -> "N")
                        .with("JournalFlag CHAR(2)", row -> "NN")
                        .withEmpty("AccessCount BIGINT", "LastAccessTimeStamp TIMESTAMP(0)"));
    }

    private static Stream<Listed> withChildren(Source source) {
        List<String> parents = source.dictionary()
                .tablesWithForeignKeys()
                .flatMap(table -> rules(table, Rule::isForeignKey))
                .map(Rule::text)
                .toList();
        return source.entries().map(entry -> new Listed(entry, parents));
    }

    /** As on a server, a view's columns have names and no types. */
    private static SystemView<ListedColumn> columns() {
        return new SystemView<>(
                "ColumnsV",
                source -> source.objects().flatMap(ListedColumn::of),
                about((ListedColumn column) -> column.owner().name())
                        .with("ColumnName", ListedColumn::name)
                        .with("ColumnId SMALLINT", column -> 1024 + column.position())
                        .with("CommentString VARCHAR(255)", ListedColumn::comment)
                        .with("ColumnType CHAR(2)", column -> column.typeFact(DictionaryType::code))
                        .with("ColumnLength INTEGER", column -> column.typeFact(DictionaryType::length))
                        .with("DecimalTotalDigits SMALLINT", column -> column.typeFact(DictionaryType::totalDigits))
                        .with(
                                "DecimalFractionalDigits SMALLINT",
                                column -> column.typeFact(DictionaryType::fractionalDigits))
                        .with("CharType SMALLINT", column -> column.typeFact(DictionaryType::characterType))
                        .with("UpperCaseFlag CHAR(1)", ListedColumn::caseFlag)
                        .with("Nullable CHAR(1)", column -> column.fact(Column::nullable))
                        .with("DefaultValue VARCHAR(1024)", column -> column.fact(Column::shownDefault))
                        .with("ColumnFormat", column -> column.fact(Column::shownFormat))
                        .with("IdColType CHAR(2)", ListedColumn::identityCode)
                        .with(
                                "PartitioningColumn CHAR(1)",
                                column -> column.fact(
                                        any -> column.rules().anyMatch(rule -> rule.kind() == Rule.Kind.PARTITIONING)))
                        .with("ColumnTitle VARCHAR(256)", column -> column.fact(Column::title))
                        .with("ColumnConstraint VARCHAR(8192)", ListedColumn::checks)
                        .with("Compressible CHAR(1)", column -> column.fact(own -> own.compress() == null ? "N" : "C"))
                        .with("CompressValueList VARCHAR(8192)", column -> column.fact(Column::compressedValues))
                        .withEmpty("ColumnUDTName", "SPParameterType CHAR(1)"));
    }

    private static SystemView<ListedIndex.Part> indices() {
        return new SystemView<>(
                "IndicesV",
                source ->
                        ListedIndex.TYPE_CODES.stream().anyMatch(source.filter().admits("IndexType"))
                                ? source.tables().flatMap(ListedIndex::of).flatMap(ListedIndex::parts)
                                : Stream.empty(),
                about((ListedIndex.Part part) -> part.index().table().name())
                        .with("IndexNumber SMALLINT", part -> part.index().number())
                        .with("IndexType CHAR(1)", part -> part.index().typeCode())
                        .with("UniqueFlag CHAR(1)", part -> part.index().rule().unique())
                        .with("IndexName", part -> part.index().rule().givenName())
                        .with("ColumnName", ListedIndex.Part::column)
                        .with("ColumnPosition SMALLINT", ListedIndex.Part::position));
    }

    private static SystemView<Check> checks() {
        return new SystemView<>(
                "Table_LevelConstraintsV",
                source -> source.tables()
                        .flatMap(table -> rules(table, rule -> rule.kind() == Rule.Kind.CHECK && !rule.onColumn())
                                .map(rule -> new Check(table.name(), rule))),
                about(Check::table)
                        .with("ConstraintName", check -> check.rule().givenName())
                        .with("ConstraintText VARCHAR(16000)", check -> DefinitionText.check(check.rule())));
    }

    private static SystemView<ListedReference> references(String name) {
        return new SystemView<>(
                name,
                source -> ListedReference.all(source.dictionary()),
                new Layout<ListedReference>()
                        .with("ChildDB", reference -> reference.child().database())
                        .with("ChildTable", reference -> reference.child().name())
                        .with("ChildKeyColumn", ListedReference::childColumn)
                        .with("ParentDB", reference -> reference.parent().database())
                        .with("ParentTable", reference -> reference.parent().name())
                        .with("ParentKeyColumn", ListedReference::parentColumn)
                        .with("IndexID SMALLINT", ListedReference::number)
                        .with("IndexName", reference -> reference.key().givenName()));
    }

    private static SystemView<Collected> statistics() {
        return new SystemView<>(
                "StatsV",
                source -> source.entries()
                        .filter(DictionaryEntry::isAnnotated)
                        .map(DictionaryEntry::object)
                        .flatMap(table -> {
                            List<Notes.Statistic> all = table.notes().statistics();
                            return IntStream.range(0, all.size())
                                    .mapToObj(i -> new Collected(table.name(), i + 1, all.get(i)));
                        }),
                about(Collected::table)
                        .with(
                                "ColumnName VARCHAR(10000)",
                                row -> row.statistic().columns().stream()
                                        .map(Name::text)
                                        .collect(joining(",")))
                        .with("StatsId INTEGER", Collected::id)
                        .with("RowCount FLOAT", row -> row.statistic().rows())
                        .with(
                                "LastCollectTimeStamp TIMESTAMP(0)",
                                row -> time(row.statistic().collectedAt()))
                        .withEmpty("StatsName"));
    }

    private static SystemView<Map.Entry<StoredObject, RelationName>> joinIndices() {
        return new SystemView<>(
                "JoinIndicesV",
                source -> source.dictionary().joinIndexes(),
                about((Map.Entry<StoredObject, RelationName> use) -> use.getValue())
                        .with("JoinIdxDatabaseName", use -> use.getKey().name().database())
                        .with("JoinIdxName", use -> use.getKey().name().name()));
    }

    private static SystemView<Map.Entry<StoredObject, RelationName>> triggers() {
        return new SystemView<>(
                "TriggersV",
                source -> source.dictionary().triggers(),
                new Layout<Map.Entry<StoredObject, RelationName>>()
                        .with("DatabaseName", use -> use.getKey().name().database())
                        .with("TriggerName", use -> use.getKey().name().name())
                        .with("SubjectTableDatabaseName", use -> use.getValue().database())
                        .with("TableName", use -> use.getValue().name())
                        .with("RequestText VARCHAR(12500)", use -> use.getKey().text()));
    }

    private static Stream<Rule> rules(StoredObject object, Predicate<Rule> wanted) {
        return Stream.ofNullable(object.shape())
                .flatMap(table -> table.rules().stream())
                .filter(wanted);
    }
}
