package io.teradatamodels.materialize.strategy;

import static io.teradatamodels.materialize.stage.RowStatements.SOURCE;
import static io.teradatamodels.materialize.stage.RowStatements.TARGET;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.materialize.stage.ValueFit;
import io.teradatamodels.project.KeyPart;
import io.teradatamodels.spec.SnapshotSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Session;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The queries for a snapshot's new versions. Each gives the table's columns and then {@link #INSERTED}. */
record SnapshotVersions(
        SnapshotSpec spec,
        Optional<LocalDate> runDate,
        Increment increment,
        RowStatements rows,
        CurrentEnd currentEnd,
        TargetRelation target,
        Session session) {
    /** 1 for a version to insert, 0 for a row that only ends the current one, and 2 for one that also reopens the version before. */
    static final Name INSERTED = new Name("tdm_inserted");

    private static final SqlType.Text PIECE = SqlType.Text.varchar(32_000, SqlType.CharacterSet.UNSTATED);
    private static final long MOST_PIECES = 64;

    /** dbt-teradata can leave a key with several current versions, as when it records a deletion. This query gives a row if it has. */
    String keyWithSeveralCurrent() {
        return SqlTemplate.of(
                        "SELECT TOP 1 1 FROM ${table} WHERE ${isCurrent} GROUP BY ${identity} HAVING COUNT(*) > 1")
                .with("table", rows.from(TARGET))
                .with("isCurrent", currentEnd.isCurrent())
                .with("identity", String.join(", ", KeyPart.identity(rows.key(), TARGET)))
                .sql();
    }

    /** Keeps only the latest of a key's current versions, where a condition holds for it. A change then closes them all. */
    private String ofTheLatest(String alias, String condition) {
        return SqlTemplate.of(
                        "QUALIFY ROW_NUMBER() OVER (PARTITION BY ${identity} ORDER BY ${validFrom} DESC) = 1 AND (${condition})")
                .with("identity", String.join(", ", KeyPart.identity(rows.key(), alias)))
                .with("validFrom", stored(spec.columns().validFrom()))
                .with("condition", condition)
                .sql();
    }

    /** A version for each key that is new, has changed or has come back. */
    String changed(boolean severalCurrent) {
        String differs = stored(spec.columns().validFrom()) + " IS NULL OR " + isDeletion() + " OR " + hasChanged();
        Name updatedAt = spec.columns().updatedAt();
        String updated = spec.updatedAt()
                .map(any -> "COALESCE(" + stampAs(updatedAt) + ", " + now() + ")")
                .orElse(now());
        return SqlTemplate.of("""
                ${newVersion}, 1 FROM ${stage} LEFT JOIN ${table} ON ${isCurrentVersion}${lastEnds}
                ${filter}""")
                .with("newVersion", version(SOURCE, start(), updated, "False"))
                .with("stage", rows.from(SOURCE))
                .with("table", rows.from(TARGET))
                .with("isCurrentVersion", rows.matches(" AND " + currentEnd.isCurrent()))
                .with("lastEnds", spec.updatedAt().isPresent() ? joinToLastEnds() : "")
                .with("filter", severalCurrent ? ofTheLatest(SOURCE, differs) : "WHERE " + differs)
                .sql();
    }

    /** A row for each live key that the query no longer gives. */
    String deleted(boolean severalCurrent) {
        return SqlTemplate.of("""
                ${deletion}, ${inserted} FROM ${table}
                WHERE ${isLive} AND NOT ${isStaged}${latest}""")
                .with("deletion", version(TARGET, nowOrLater(), nowOrLater(), "True"))
                .with("inserted", spec.hardDeletes() == SnapshotSpec.HardDeletes.NEW_RECORD ? 1 : 0)
                .with("table", rows.from(TARGET))
                .with("isLive", severalCurrent ? currentEnd.isCurrent() : isLive())
                .with("latest", severalCurrent ? "\n" + ofTheLatest(TARGET, "NOT (" + isDeletion() + ")") : "")
                .with("isStaged", rows.sourceHas(""))
                .sql();
    }

    /** Marks the new versions that are the same as the one which an earlier run of the same day has ended. */
    List<String> markReopened(RowStatements changes) {
        String mark = "UPDATE tdm_new FROM ${delta} AS tdm_new SET ${inserted} = 2 WHERE tdm_new.${inserted} = 1 AND ";
        List<String> statements = new ArrayList<>();
        statements.add(SqlTemplate.of(mark + """
                EXISTS (SELECT 1 FROM ${stage}, ${table}
                WHERE ${sameKey} AND ${ownKey} AND ${endedToday} AND CASE WHEN ${isDeletion} OR ${hasChanged} THEN 1 ELSE 0 END = 0)""")
                .with("delta", changes.source())
                .with("inserted", INSERTED)
                .with("stage", rows.from(SOURCE))
                .with("table", rows.from(TARGET))
                .with("sameKey", rows.matches(""))
                .with("ownKey", changes.keysMatch("tdm_new", TARGET))
                .with("endedToday", endedToday())
                .with("isDeletion", isDeletion())
                .with("hasChanged", hasChanged())
                .sql());
        if (spec.hardDeletes() == SnapshotSpec.HardDeletes.NEW_RECORD) {
            statements.add(SqlTemplate.of(mark + """
                    tdm_new.${flag} = 'True'
                    AND EXISTS (SELECT 1 FROM ${table} WHERE ${ownKey} AND ${endedToday} AND ${isDeletion})""")
                    .with("delta", changes.source())
                    .with("inserted", INSERTED)
                    .with("flag", spec.columns().isDeleted())
                    .with("table", rows.from(TARGET))
                    .with("ownKey", changes.keysMatch("tdm_new", TARGET))
                    .with("endedToday", endedToday())
                    .with("isDeletion", isDeletion())
                    .sql());
        }
        return statements;
    }

    /** Whether a stored version is the one that a marked row of the changes reopens. */
    String isReopened() {
        return SOURCE + "." + INSERTED + " = 2 AND " + endedToday();
    }

    private String endedToday() {
        return SqlTemplate.of("${validFrom} < ${now} AND ${validTo} = ${now}")
                .with("validFrom", stored(spec.columns().validFrom()))
                .with("validTo", stored(spec.columns().validTo()))
                .with("now", now())
                .sql();
    }

    String countOfLiveKeys() {
        return "SELECT CAST(COUNT(*) AS BIGINT) FROM " + rows.from(TARGET) + " WHERE " + isLive();
    }

    private String isLive() {
        return currentEnd.isCurrent() + " AND NOT (" + isDeletion() + ")";
    }

    private String isDeletion() {
        Name flag = spec.columns().isDeleted();
        return increment.columns().contains(flag)
                ? "COALESCE(" + increment.old(TARGET, flag) + ", 'False') = 'True'"
                : "1 = 0";
    }

    /** The start of a new version. It is the row's updated_at, unless that is not after the current version's start or is before the key's last end. */
    private String start() {
        if (spec.updatedAt().isEmpty()) {
            return nowOrLater();
        }
        Name from = spec.columns().validFrom();
        return SqlTemplate.of("""
                CASE WHEN ${stamp} IS NULL OR (${validFrom} IS NULL AND ${stamp} < closed.tdm_end) OR ${stamp} <= ${validFrom}
                THEN ${now} ELSE ${stamp} END""")
                .with("stamp", stampAs(from))
                .with("validFrom", stored(from))
                .with("now", nowOrLater())
                .sql();
    }

    private String joinToLastEnds() {
        List<Name> columns = KeyPart.columnsOf(rows.key());
        String lastEnds = columns.equals(rows.key())
                ? "SELECT ${key}, MAX(${validTo}) AS tdm_end FROM ${table} GROUP BY ${key}"
                : "SELECT ${key}, ${validTo} AS tdm_end FROM ${table} QUALIFY ROW_NUMBER() OVER (PARTITION BY ${identity} ORDER BY ${validTo} DESC) = 1";
        return SqlTemplate.of(" LEFT JOIN (" + lastEnds + ") AS closed ON ${sameKey}")
                .with("key", columns)
                .with("identity", String.join(", ", KeyPart.identity(rows.key(), "")))
                .with("validTo", spec.columns().validTo())
                .with("table", increment.table())
                .with("sameKey", rows.keysMatch("closed", SOURCE))
                .sql();
    }

    /**
     * The stored row's own time counts as well as dbt_updated_at, which holds the run's time if the row had none or the strategy was
     * check. Where either side has no time to go by, the values are compared.
     */
    private String hasChanged() {
        if (spec.detection() instanceof SnapshotSpec.Detection.ByValues byValues) {
            byValues.columns().forEach(column -> increment.stage().require(column, "check_cols"));
            return anyDiffers(byValues.columns().isEmpty() ? rows.columns() : byValues.columns());
        }
        Name stamp = spec.updatedAt().orElseThrow();
        Name updatedAt = spec.columns().updatedAt();
        return SqlTemplate.of("""
                ${newStamp} > ${oldStamp} OR ${newTime} > ${oldTime}
                OR ((${oldStamp} IS NULL OR ${newTime} IS NULL OR ${oldTime} IS NULL) AND (${valuesDiffer}))""")
                .with("newStamp", stampAs(updatedAt))
                .with("oldStamp", stored(updatedAt))
                .with("newTime", new KeyPart(stamp).of(this::given))
                .with("oldTime", new KeyPart(stamp).of(column -> increment.old(TARGET, column)))
                .with(
                        "valuesDiffer",
                        anyDiffers(rows.columns().stream()
                                .filter(this::isComparable)
                                .toList()))
                .sql();
    }

    private boolean isComparable(Name column) {
        SqlType type = increment.type(column);
        return !(type instanceof SqlType.Other) && !(type instanceof SqlType.Bytes && type.isLarge());
    }

    /** The table's types hold both sides, having been widened if need be. A change of case is a change, in both transaction modes. */
    private String anyDiffers(List<Name> columns) {
        return columns.stream()
                .map(column -> {
                    SqlType type = increment.type(column);
                    if (type instanceof SqlType.Text && type.isLarge()) {
                        return largeTextDiffers(column);
                    }
                    UnaryOperator<String> comparable = value -> type.isLarge() ? SqlText.cast(value, PIECE) : value;
                    return SqlText.differs(
                            comparable.apply(increment.old(TARGET, column)), comparable.apply(given(column)), type);
                })
                .collect(joining("\n OR "));
    }

    /** Teradata compares no large objects, so their lengths are compared, and then each piece that a VARCHAR can hold. */
    private String largeTextDiffers(Name column) {
        String before = increment.old(TARGET, column);
        String after = given(column);
        long longest = session.count("SELECT MAX(CHARACTER_LENGTH(" + after + ")) FROM " + rows.from(SOURCE));
        if (longest > MOST_PIECES * PIECE.length()) {
            throw target.failure(
                    column + " has a value of " + longest + " characters, and a snapshot compares at most "
                            + MOST_PIECES * PIECE.length() + ".",
                    "Leave it out of check_cols, or give every row an updated_at.");
        }
        List<String> differences = new ArrayList<>(List.of(SqlText.differs(
                "CHARACTER_LENGTH(" + before + ")", "CHARACTER_LENGTH(" + after + ")", SqlType.Integral.BIGINT)));
        for (long start = 1; start <= longest; start += PIECE.length()) {
            String range = ", " + start + ", " + PIECE.length() + ")";
            differences.add(SqlText.differs(
                    SqlText.cast("SUBSTR(" + before + range, PIECE),
                    SqlText.cast("SUBSTR(" + after + range, PIECE),
                    PIECE));
        }
        return String.join(" OR ", differences);
    }

    /** The select list of a new version, whose values come from the query or, for a deletion, from the table. */
    private String version(String alias, String start, String updatedAt, String isDeleted) {
        SnapshotSpec.Columns names = spec.columns();
        Map<Name, String> own = Map.of(
                names.id(),
                label(alias, start),
                names.updatedAt(),
                updatedAt,
                names.validFrom(),
                start,
                names.validTo(),
                currentEnd.sql(),
                names.isDeleted(),
                "'" + isDeleted + "'");
        List<String> values = new ArrayList<>();
        for (Name column : increment.columns()) {
            if (own.containsKey(column) && !rows.columns().contains(column)) {
                values.add(increment.typed(own.get(column), column));
            } else {
                values.add(alias.equals(TARGET) ? increment.old(TARGET, column) : given(column));
            }
        }
        return "SELECT " + String.join(", ", values);
    }

    private String label(String alias, String start) {
        String text = Stream.concat(
                        rows.key().stream()
                                .map(column ->
                                        "COALESCE(CAST(" + new KeyPart(column).on(alias) + " AS VARCHAR(1000)), '')"),
                        Stream.of("CAST(" + start + " AS VARCHAR(32))"))
                .collect(joining(" || '|' || "));
        if (increment.type(spec.columns().id()) instanceof SqlType.Bytes) {
            return "HASHROW(" + text + ")";
        }
        Name database = target.name().database();
        return spec.hashFunction()
                .map(name -> (name.contains(".") ? name : database.quoted() + "." + name) + "(" + text + ")")
                .orElse("FROM_BYTES(HASHROW(" + text + "), 'base16')");
    }

    /** The query's updated_at in the type of one of the snapshot's own times. */
    private String stampAs(Name own) {
        Name stamp = spec.updatedAt().orElseThrow();
        String value = new KeyPart(stamp).on(SOURCE);
        SqlType type = increment
                .stage()
                .type(stamp)
                .orElseGet(() -> session.describe("SELECT " + value + " FROM " + rows.from(SOURCE))
                        .get(0)
                        .type());
        return increment.typed(
                type instanceof SqlType.Timestamp
                        ? ValueFit.exactly(type, increment.type(own))
                                .conversion(value)
                                .orElse(value)
                        : value,
                own);
    }

    private String given(Name column) {
        return increment.given(rows, column);
    }

    private String stored(Name own) {
        return increment.old(TARGET, own);
    }

    /** The clock, or the first moment of the business date. */
    String now() {
        Name from = spec.columns().validFrom();
        if (runDate.isPresent()) {
            return increment.typed(
                    increment.type(from) instanceof SqlType.Timestamp
                            ? "TIMESTAMP '" + runDate.get() + " 00:00:00'"
                            : "DATE '" + runDate.get() + "'",
                    from);
        }
        return increment.typed(
                increment.type(from) instanceof SqlType.Timestamp type
                        ? "CURRENT_TIMESTAMP(" + type.precision() + ")"
                        : "CURRENT_DATE",
                from);
    }

    /** Now, unless the current version starts in the future. */
    private String nowOrLater() {
        return SqlTemplate.of("CASE WHEN ${validFrom} > ${now} THEN ${validFrom} ELSE ${now} END")
                .with("validFrom", stored(spec.columns().validFrom()))
                .with("now", now())
                .sql();
    }
}
