package io.teradatamodels.migrate.bteq;

import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.bteq.RecordForm;
import io.teradatamodels.bteq.ReportLayout;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.SqlType;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/** Follows a script's .IMPORT, .REPEAT and .EXPORT, and gives each request the file that feeds it or takes its rows. */
final class BteqTransfers {
    private final Set<String> exported = new HashSet<>();
    private Optional<Instruction.OpenExport> export = Optional.empty();
    private Optional<Instruction.OpenImport> importing = Optional.empty();
    private Optional<Instruction.Repeat> repeat = Optional.empty();
    private Optional<Charset> encoding = Optional.empty();
    private boolean shapesReports;
    private Optional<String> obstacle = Optional.empty();

    /** Why a load or an export cannot do what the script did, if there is a reason. */
    Optional<String> obstacle() {
        return obstacle;
    }

    boolean exports(String file) {
        return exported.contains(file);
    }

    /** Says whether the instruction is one that it follows. */
    boolean follow(Instruction instruction) {
        if (instruction instanceof Instruction.OpenExport file) {
            export = Optional.of(file);
            exported.add(file.file());
        } else if (instruction instanceof Instruction.CloseExport) {
            export = Optional.empty();
        } else if (instruction instanceof Instruction.OpenImport file) {
            importing = Optional.of(file);
        } else if (instruction instanceof Instruction.CloseImport) {
            importing = Optional.empty();
        } else if (instruction instanceof Instruction.Repeat next) {
            repeat = Optional.of(next);
        } else if (instruction instanceof Instruction.Encoding setting) {
            encoding = Optional.of(setting.charset());
        } else if (instruction instanceof Instruction.Layout setting) {
            shapesReports |= setting.change().apply(ReportLayout.DEFAULT).isShaped();
        } else if (instruction instanceof Instruction.ResponseForm) {
            shapesReports = true;
        } else {
            return instruction instanceof Instruction.Pack || instruction instanceof Instruction.RepeatStop;
        }
        return true;
    }

    ScriptAction.Request apply(ScriptAction.Request request) {
        Optional<Instruction.Repeat> own = repeat;
        repeat = Optional.empty();
        List<Token> tokens = SqlTokens.of(request.sql());
        if (tokens.get(0).is("USING")) {
            return fed(
                    request,
                    own.filter(all -> all.times().isEmpty() && all.records().isEmpty())
                            .isPresent());
        }
        if (own.filter(command -> !command.times().equals(OptionalLong.of(1))).isPresent()) {
            return unconvertible(request, "is repeated");
        }
        return export.map(file -> exporting(request, file, tokens)).orElse(request);
    }

    private ScriptAction.Request unconvertible(ScriptAction.Request request, String reason) {
        obstacle = obstacle.or(
                () -> Optional.of("the request at line " + request.position().line() + " " + reason));
        return request;
    }

    /** BTEQ quotes nothing, so a line that the query puts together itself is written as it is. */
    private ScriptAction.Request exporting(
            ScriptAction.Request request, Instruction.OpenExport file, List<Token> tokens) {
        if (shapesReports
                || file.form() != RecordForm.REPORT
                || file.limit() < Long.MAX_VALUE
                || encoding.isPresent()) {
            return unconvertible(request, "writes a file whose layout the script has chosen");
        }
        Map<String, Object> settings = new LinkedHashMap<>();
        if (IntStream.range(1, tokens.size())
                .anyMatch(i -> tokens.get(i - 1).is("TITLE")
                        && tokens.get(i).kind() == Token.Kind.STRING
                        && tokens.get(i).text().isEmpty())) {
            settings.put("header", false);
        }
        if (tokens.stream().anyMatch(token -> token.is("||"))) {
            settings.put("quote", false);
        }
        settings.put("spreadsheet", false);
        return new ScriptAction.Request(
                request.position(),
                request.sql(),
                request.comments(),
                request.database(),
                Optional.empty(),
                Optional.of(new ScriptAction.Sink(file.position(), file.file(), settings)));
    }

    private ScriptAction.Request fed(ScriptAction.Request request, boolean takesAllRecords) {
        Optional<Instruction.OpenImport> file = importing;
        // A later request would go on where this one has stopped.
        importing = Optional.empty();
        String sql = request.sql();
        Statement.Using using;
        try {
            using = (Statement.Using) SqlParser.parseRequest(sql).get(0);
        } catch (SqlSyntaxException unread) {
            return unconvertible(request, "has a USING that our parser cannot read");
        }
        if (file.isEmpty()
                || !takesAllRecords
                || file.get().form().isBinary()
                || exports(file.get().file())) {
            unconvertible(request, "reads a binary file, one that the script writes, or only some records");
        }
        boolean delimited =
                file.filter(open -> open.form() == RecordForm.VARTEXT).isPresent();
        List<ScriptAction.Field> fields = using.fields().stream()
                .map(field -> new ScriptAction.Field(
                        field.name().name(), field.type(), delimited ? Map.of() : width(field.type())))
                .toList();
        int start = using.statement().span().start();
        return new ScriptAction.Request(
                request.position().advance(sql, start),
                sql.substring(start),
                request.comments(),
                request.database(),
                Optional.of(new ScriptAction.Feed(
                        file.map(Instruction.OpenImport::file).orElse(""),
                        fields,
                        file.map(this::settings).orElse(Map.of()))),
                Optional.empty());
    }

    private Map<String, Object> settings(Instruction.OpenImport file) {
        Map<String, Object> settings = file.form() == RecordForm.VARTEXT
                ? YamlText.map("delimiter", file.delimiter(), "quote", "none")
                : YamlText.map("allow_short_rows", true);
        if (file.skipped() > 0) {
            settings.put("skip_rows", (int) Math.min(file.skipped(), Integer.MAX_VALUE));
        }
        encoding.ifPresent(charset -> settings.put("encoding", charset.name()));
        return settings;
    }

    private static Map<String, Object> width(Optional<SqlType> type) {
        return type.orElse(null) instanceof SqlType.Text text ? Map.of("width", text.length()) : Map.of();
    }
}
