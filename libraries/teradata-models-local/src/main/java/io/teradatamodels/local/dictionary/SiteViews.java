package io.teradatamodels.local.dictionary;

import static io.teradatamodels.local.dictionary.SystemView.time;

import io.teradatamodels.local.dictionary.SystemView.Source;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.TransactionMode;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The views of DBC about databases, users, rights, sessions and requests. */
final class SiteViews {
    private record Granted(StoredObject object, Notes.Right right) {}

    private SiteViews() {}

    static Stream<SystemView<?>> all() {
        return Stream.of(
                new SystemView<>(
                        "DatabasesV",
                        Source::databases,
                        databases("DatabaseName").with("DBKind CHAR(1)", database -> database.isUser() ? "U" : "D")),
                new SystemView<>(
                        "UsersV", source -> source.databases().filter(StoredObject::isUser), databases("UserName")),
                rights(),
                errors(),
                SystemView.empty(
                        "AllRoleRightsV",
                        "RoleName",
                        "DatabaseName",
                        "TableName",
                        "ColumnName",
                        "AccessRight CHAR(2)",
                        "GrantorName"),
                SystemView.empty(
                        "RoleMembersV",
                        "RoleName",
                        "Grantee",
                        "GranteeKind VARCHAR(4)",
                        "Grantor",
                        "WhenGranted TIMESTAMP(0)",
                        "DefaultRole CHAR(1)",
                        "WithAdmin CHAR(1)"),
                sessions(),
                release(),
                requests("QryLogV"),
                requests("DBQLogTbl"));
    }

    private static Layout<StoredObject> databases(String firstColumn) {
        return new Layout<StoredObject>()
                .with(firstColumn, database -> database.name().database())
                .with("CreatorName", database -> database.notes().creator())
                .with(
                        "OwnerName",
                        database -> Allotment.of(database.text())
                                .owner()
                                .orElse(database.notes().creator()))
                .with(
                        "PermSpace BIGINT",
                        database -> Allotment.of(database.text()).permanent())
                .with(
                        "SpoolSpace BIGINT",
                        database -> Allotment.of(database.text()).spool())
                .with(
                        "TempSpace BIGINT",
                        database -> Allotment.of(database.text()).temporary())
                .with("CommentString VARCHAR(255)", StoredObject::comment)
                .with(
                        "CreateTimeStamp TIMESTAMP(0)",
                        database -> time(database.notes().createdAt()))
                .with(
                        "LastAlterTimeStamp TIMESTAMP(0)",
                        database -> time(database.notes().createdAt()))
                .withEmpty("AccountName");
    }

    private static SystemView<Granted> rights() {
        return new SystemView<>(
                "AllRightsV",
                source -> Stream.concat(source.databases(), source.objects())
                        .flatMap(object -> object.notes().rights().stream().map(right -> new Granted(object, right))),
                new Layout<Granted>()
                        .with("UserName", row -> row.right().grantee())
                        .with("DatabaseName", row -> row.object().name().database())
                        .with(
                                "TableName",
                                row -> row.object().kind() == StoredObject.Kind.DATABASE
                                        ? "All"
                                        : row.object().name().name())
                        .with("ColumnName", row -> row.right().column())
                        .with("AccessRight CHAR(2)", row -> row.right().code())
                        .with("GrantAuthority CHAR(1)", row -> row.right().grantable())
                        .with("GrantorName", row -> row.object().notes().creator()));
    }

    private static SystemView<QueryLog.Numbered> requests(String name) {
        return new SystemView<>(
                name,
                source -> source.dictionary().queryLog().entries().stream(),
                new Layout<QueryLog.Numbered>()
                        .with("QueryID DECIMAL(18,0)", QueryLog.Numbered::id)
                        .with("UserName", row -> row.entry().user())
                        .with("DefaultDatabase", row -> row.entry().defaultDatabase())
                        .with("SessionID INTEGER", row -> row.entry().session())
                        .with(
                                "QueryBand VARCHAR(6160)",
                                row -> StringUtils.defaultIfEmpty(row.entry().band(), null))
                        .with(
                                "StartTime TIMESTAMP(6)",
                                row -> Moments.text(
                                        row.entry().start().toLocalDateTime().truncatedTo(ChronoUnit.MICROS)))
                        .with("ErrorCode INTEGER", row -> row.entry().errorCode())
                        .with("QueryText VARCHAR(10000)", row -> row.entry().text()));
    }

    private static SystemView<?> sessions() {
        return new SystemView<>(
                "SessionInfoV",
                source -> source.dictionary().sessions().values().stream(),
                new Layout<LoggedOn>()
                        .with("UserName", LoggedOn::user)
                        .withEmpty("AccountName")
                        .with("SessionNo INTEGER", LoggedOn::number)
                        .with("DefaultDataBase", LoggedOn::defaultDatabase)
                        .with("LogonDate DATE", session -> session.at().toLocalDate())
                        .with(
                                "Transaction_Mode CHAR(1)",
                                session -> session.mode() == TransactionMode.ANSI ? "A" : "T"));
    }

    /** The texts are our own names for the errors, and not a server's. */
    private static SystemView<ErrorCode> errors() {
        return new SystemView<>(
                "ErrorMsgs",
                source -> Stream.of(ErrorCode.values()),
                new Layout<ErrorCode>()
                        .with("ErrorCode INTEGER", ErrorCode::number)
                        .with(
                                "ErrorText VARCHAR(255)",
                                code -> code.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
    }

    private static SystemView<?> release() {
        return new SystemView<>(
                "DBCInfoV",
                source -> Stream.of(
                        Map.entry("VERSION", "local"),
                        Map.entry("RELEASE", "local"),
                        Map.entry("LANGUAGE SUPPORT MODE", "Standard")),
                new Layout<Map.Entry<String, String>>()
                        .with("InfoKey VARCHAR(30)", Map.Entry::getKey)
                        .with("InfoData VARCHAR(16384)", Map.Entry::getValue));
    }
}
