package io.teradatamodels.bteq;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * A BTEQ script that has been read, with the files that it runs in their places.
 *
 * @param texts its own file and then those that it runs, without their logons
 * @param variables the vars that it reads
 * @param listing its text as it will run, for people to read
 * @param problems a script with an error among these must not run
 */
public record BteqScript(
        List<SourceText> texts,
        Set<String> variables,
        List<Instruction> instructions,
        TableUses uses,
        String listing,
        List<Diagnostic> problems) {

    /** The name by which a script reads the run's date, as it reads a var. */
    public static final String RUN_DATE = "run.date";

    public static boolean isFileName(String name) {
        return Strings.CI.endsWithAny(name, ".bteq", ".btq");
    }

    public boolean hasErrors() {
        return problems.stream().anyMatch(Diagnostic::isError);
    }

    public SourceText text() {
        return texts.get(0);
    }

    /** The instructions of one kind, conditional ones too. */
    public <T extends Instruction> List<T> all(Class<T> kind) {
        return instructions.stream()
                .map(Instruction::unconditional)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public List<ScriptRequest> requests() {
        return all(Instruction.Send.class).stream()
                .map(Instruction.Send::request)
                .toList();
    }

    /** TERA, unless the script says otherwise. */
    public TransactionMode mode() {
        return all(Instruction.SessionMode.class).stream()
                .map(Instruction.SessionMode::mode)
                .findFirst()
                .orElse(TransactionMode.TERA);
    }

    /** Whether it exports to a file that has a var in its name, so that each run may write another. */
    public boolean hasVaryingExport() {
        return texts.stream()
                .flatMap(text -> text.content().lines())
                .anyMatch(line -> Strings.CI.contains(line, "EXPORT")
                        && line.stripLeading().startsWith(".")
                        && line.contains("$"));
    }

    /** Whether it runs a macro or a procedure, whose writes cannot be seen. */
    public boolean callsRoutines() {
        return statements()
                .anyMatch(statement -> statement instanceof Statement.Call || statement instanceof Statement.Execute);
    }

    /** Whether it changes rows by those of other tables, and can run again without adding a row twice. */
    public boolean overwritesRows() {
        return uses.lasting().stream().noneMatch(uses::onlyGrows)
                && statements()
                        .anyMatch(statement -> statement instanceof Modification.Merge
                                || (statement instanceof Modification.Update update
                                        && !update.from().isEmpty()));
    }

    public Assignments assignments() {
        return Assignments.of(statements());
    }

    private Stream<Statement> statements() {
        return requests().stream()
                .flatMap(request -> request.statements().stream())
                .flatMap(outer -> outer.findAll(Statement.class).stream());
    }

    public List<String> exportedFiles() {
        return all(Instruction.OpenExport.class).stream()
                .map(Instruction.OpenExport::file)
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return text().start().file();
    }
}
