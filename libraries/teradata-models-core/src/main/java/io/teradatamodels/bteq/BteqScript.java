package io.teradatamodels.bteq;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.List;
import java.util.Set;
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
