package io.teradatamodels.local.describe;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.dictionary.DefinitionText;
import io.teradatamodels.local.dictionary.Layout;
import io.teradatamodels.local.dictionary.ListedColumn;
import io.teradatamodels.local.dictionary.ListedIndex;
import io.teradatamodels.local.dictionary.Listing;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredObject.Kind;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.DictionaryType;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Answers HELP and SHOW. */
public record Descriptions(Workspace workspace) {
    private static final Layout<String> TEXT =
            new Layout<String>().with("\"Request Text\" VARCHAR(32000)", text -> text);

    private static final Layout<StoredObject> HELP_DATABASE = new Layout<StoredObject>()
            .with(
                    "\"Table/View/Macro name\" VARCHAR(30)",
                    object -> object.name().name())
            .with("Kind CHAR(1)", StoredObject::kindCode)
            .with("\"Comment\" VARCHAR(255)", StoredObject::comment)
            .with("\"Protection\" CHAR(1)", object -> "N")
            .with("\"Creator Name\" VARCHAR(30)", object -> object.notes().creator())
            .withEmpty("\"Commit Option\" CHAR(1)", "\"Transaction Log\" CHAR(1)")
            .with("\"Table Dictionary Name\"", object -> object.name().name());

    private static final Layout<ListedColumn> NAME_AND_TYPE = new Layout<ListedColumn>()
            .with("\"Column Name\" VARCHAR(30)", ListedColumn::name)
            .with("\"Type\" CHAR(2)", column -> column.typeFact(DictionaryType::code));

    private static final Layout<ListedColumn> HELP_TABLE = withLastColumns(withSizes(NAME_AND_TYPE
                    .with("\"Comment\" VARCHAR(255)", ListedColumn::comment)
                    .with("Nullable CHAR(1)", column -> column.fact(Column::nullable))
                    .with("\"Format\" VARCHAR(30)", column -> column.fact(Column::shownFormat))
                    .with("\"Title\" VARCHAR(60)", column -> column.fact(Column::title)))
            .with("\"Default value\" VARCHAR(255)", column -> column.fact(Column::shownDefault)));

    private static final Layout<ListedColumn> HELP_COLUMN = withLastColumns(withSizes(NAME_AND_TYPE
                    .with("Nullable CHAR(1)", column -> column.fact(Column::nullable))
                    .with("\"Format\" VARCHAR(30)", column -> column.fact(Column::shownFormat)))
            .with("\"Indexed?\" CHAR(1)", column -> column.rules().anyMatch(Rule::isIndex))
            .with(
                    "\"Unique?\" CHAR(1)",
                    column -> index(column).map(Rule::unique).orElse(null))
            .with(
                    "\"Primary?\" CHAR(1)",
                    column -> index(column).map(Descriptions::indexKind).orElse(null))
            .with("\"Title\" VARCHAR(60)", column -> column.fact(Column::title))
            .with("\"Column Constraint\" VARCHAR(255)", ListedColumn::checks));

    private static final Layout<ListedIndex> HELP_INDEX = new Layout<ListedIndex>()
            .with("\"Unique?\" CHAR(1)", index -> index.rule().unique())
            .with("\"Primary//or//Secondary?\" CHAR(1)", index -> index.isPrimary() ? "P" : "S")
            .with(
                    "\"Column Names\" VARCHAR(2048)",
                    index -> index.rule().columns().stream().map(Name::text).collect(joining(",")))
            .with("\"Index Id\" INTEGER", ListedIndex::number)
            .withEmpty("\"Approximate Count\" FLOAT")
            .with("\"Index Name\" VARCHAR(30)", index -> index.rule().givenName());

    private static final Layout<Workspace> HELP_SESSION = new Layout<Workspace>()
            .with("\"User Name\" VARCHAR(30)", session -> session.user())
            .withEmpty("\"Account Name\" VARCHAR(30)")
            .with(
                    "\"Logon Date\" CHAR(8)",
                    session -> session.logon().at().format(DateTimeFormatter.ofPattern("yy/MM/dd", Locale.ROOT)))
            .with("\"Logon Time\" CHAR(8)", session -> session.logon().at().format(DateTimeFormatter.ISO_LOCAL_TIME))
            .with("\"Current DataBase\" VARCHAR(30)", session -> session.defaultDatabase())
            .with("\"Collation\" VARCHAR(30)", session -> "ASCII")
            .with("\"Character Set\" VARCHAR(30)", session -> "UTF8")
            .with("\"Transaction Semantics\" VARCHAR(8)", session -> modeName(session.mode()))
            .with(
                    "\"Current DateForm\" VARCHAR(11)",
                    session -> session.settings().hasAnsiDates() ? "ANSIDate" : "IntegerDate")
            .with(
                    "\"Transaction QueryBand\" VARCHAR(2048)",
                    session -> session.queryBands().ofTransaction());

    public Listing answer(Statement.Other statement, String sql) {
        if (statement.kind().equals("HELP COLUMN")) {
            return HELP_COLUMN.list(
                    new ColumnHelp(workspace).askedBy(statement.span().of(sql)));
        }
        if (statement.kind().equals("HELP SESSION") && statement.subject().isEmpty()) {
            return HELP_SESSION.list(Stream.of(workspace));
        }
        ObjectName subject = statement.subject().orElseThrow(() -> Failure.unsupported(statement.kind()));
        // What follows the name, such as the columns of HELP INDEX, would narrow the answer.
        if (statement.onlyDescribes() && subject.span().end() < statement.span().end()) {
            throw Failure.unsupported("This form of " + statement.kind());
        }
        return switch (statement.kind()) {
            case "HELP DATABASE", "HELP USER" ->
                HELP_DATABASE.list(contents(subject.name().name()));
            case "HELP TABLE", "HELP VIEW" -> HELP_TABLE.list(ListedColumn.of(workspace.read(subject)));
            case "HELP INDEX" -> HELP_INDEX.list(ListedIndex.of(workspace.read(subject)));
            case "SHOW TABLE" -> show(subject, Kind.TABLE);
            case "SHOW VIEW" -> show(subject, Kind.VIEW);
            case "SHOW MACRO" -> show(subject, Kind.MACRO);
            case "SHOW FUNCTION" -> show(subject, Kind.FUNCTION);
            case "SHOW PROCEDURE" -> show(subject, Kind.PROCEDURE);
            case "SHOW TRIGGER" -> show(subject, Kind.TRIGGER);
            case "SHOW JOIN INDEX" -> show(subject, Kind.JOIN_INDEX);
            default -> throw Failure.unsupported(statement.kind());
        };
    }

    /** A long text comes in several rows. */
    private Listing show(ObjectName name, Kind kind) {
        StoredObject object = workspace.read(name);
        object.requireKind(kind.name());
        String text = kind == Kind.TABLE
                ? new DefinitionText(workspace.dictionary(), object).text()
                : Strings.CS.appendIfMissing(object.text(), ";");
        return TEXT.list(
                Pattern.compile("(?s).{1,16000}").matcher(text).results().map(MatchResult::group));
    }

    private Stream<StoredObject> contents(Name database) {
        if (Workspace.isSystem(database)) {
            throw Failure.unsupported("HELP DATABASE " + database);
        }
        return workspace.contents(database).stream()
                .sorted(Comparator.comparing(object -> object.name().name()));
    }

    private static Optional<Rule> index(ListedColumn column) {
        return column.rules().filter(Rule::isIndex).min(Comparator.comparing(Rule::kind));
    }

    private static Layout<ListedColumn> withSizes(Layout<ListedColumn> layout) {
        return layout.with("\"Max Length\" INTEGER", column -> column.typeFact(DictionaryType::length))
                .with("\"Decimal Total Digits\" SMALLINT", column -> column.typeFact(DictionaryType::totalDigits))
                .with(
                        "\"Decimal Fractional Digits\" SMALLINT",
                        column -> column.typeFact(DictionaryType::fractionalDigits))
                .withEmpty("\"Range Low\" FLOAT", "\"Range High\" FLOAT")
                .with("\"UpperCase\" CHAR(1)", ListedColumn::caseFlag)
                .with("\"Table/View?\" CHAR(1)", column -> column.owner().kind() == Kind.VIEW ? "V" : "T");
    }

    private static Layout<ListedColumn> withLastColumns(Layout<ListedColumn> layout) {
        return layout.with(
                        "\"Char Type\" SMALLINT",
                        column -> column.typeFact(type -> type.characterType() == 0 ? null : type.characterType()))
                .with("\"IdCol Type\" CHAR(2)", ListedColumn::identityCode)
                .withEmpty("\"UDT Name\" VARCHAR(61)")
                .with("\"Column Dictionary Name\"", ListedColumn::name);
    }

    private static String indexKind(Rule index) {
        return index.kind() == Rule.Kind.PRIMARY_INDEX ? "P" : "S";
    }

    private static String modeName(TransactionMode mode) {
        return mode == TransactionMode.ANSI ? "ANSI" : "Teradata";
    }
}
