package io.teradatamodels.migrate.bteq;

import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.Originals;
import io.teradatamodels.migrate.batch.ScriptsConversion;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.input.ShellScriptReader;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** {@code import-bteq}: finds the scripts among the files, and converts them together so that they can refer to each other. */
public final class BteqImporter {
    private static final Pattern SCRIPT = Pattern.compile("(?i).*\\.(bteq|btq|bt|sql|ddl|dml|spl|prc|(k|ba|z)?sh)");
    private static final Pattern COMMAND =
            Pattern.compile("(?im)^\\s*\\.\\s*(LOGON|RUN|QUIT|EXIT|IF|SET|EXPORT|LOGOFF)\\b");
    private static final Pattern OTHER_UTILITY = Pattern.compile(
            "(?im)^\\s*\\.?(DEFINE\\s+JOB|BEGIN\\s+(LOADING|IMPORT|DELETE|MLOAD|EXPORT|LOAD)|ERRLIMIT|SET\\s+RECORD)\\b");

    private final Migration migration;
    private final Originals neighbours;
    private final ScriptVariables vars;

    /** The files that another script runs with .RUN. They are converted as a part of that one. */
    private final Set<String> included = new HashSet<>();

    private BteqImporter(Migration migration) {
        this.migration = migration;
        this.vars = new ScriptVariables(migration.project().earlier());
        this.neighbours = migration.originals().withNeighbours();
    }

    public static void convert(Migration migration) {
        new BteqImporter(migration).run();
    }

    private void run() {
        Map<String, List<ImportedScript>> byFile = new LinkedHashMap<>();
        migration.originals().names().forEach(file -> byFile.put(file, read(file)));
        byFile.keySet().removeAll(included);
        ScriptsConversion.run(
                migration, byFile.values().stream().flatMap(List::stream).toList(), vars);
        migration.dropTheRest("It is no BTEQ script.");
    }

    /** The BTEQ scripts in one file. A shell script may hold several, and most other files hold none. */
    private List<ImportedScript> read(String file) {
        String name =
                VariableMarks.plain(StringUtils.substringBefore(StringUtils.substringAfterLast("/" + file, '/'), '.'));
        boolean namedAsScript = SCRIPT.matcher(file).matches();
        Optional<SourceText> source = namedAsScript
                ? migration.attempt(file, () -> migration.originals().read(file))
                : readIfItHasCommands(file);
        if (source.isEmpty()) {
            return namedAsScript ? List.of(ImportedScript.unread(name, Position.startOf(file))) : List.of();
        }
        ShellScriptReader shell = new ShellScriptReader(vars, migration.report());
        List<ImportedScript> found = new ArrayList<>();
        for (SourceText text : scriptTexts(source.get(), shell)) {
            BteqActions reader = new BteqActions(migration.report(), written -> include(written, file, shell));
            found.add(migration
                    .attempt(file, () -> reader.read(name, text))
                    .orElseGet(() -> ImportedScript.unread(name, text.start())));
        }
        return found;
    }

    private Optional<SourceText> readIfItHasCommands(String file) {
        if (file.matches("(?i).*\\.(md|log|out|html?|py|java)")) {
            return Optional.empty();
        }
        return migration.originals().readable(file).filter(text -> hasCommands(text) || isForAnotherUtility(text));
    }

    private Optional<SourceText> include(String written, String caller, ShellScriptReader shell) {
        Optional<String> file = neighbours.find(vars.resolve(written)).filter(other -> !other.equals(caller));
        file.ifPresent(included::add);
        return file.map(other -> shell.marked(LogonLines.remove(neighbours.read(other)), true));
    }

    private List<SourceText> scriptTexts(SourceText source, ShellScriptReader shell) {
        if (isForAnotherUtility(source)) {
            reportOtherUtility(source);
        }
        if (ShellScriptReader.isScript(source)) {
            return shell.read(source, BteqImporter::isForBteq).stream()
                    .map(ShellScriptReader.Document::text)
                    .toList();
        }
        return isForAnotherUtility(source) ? List.of() : List.of(shell.marked(LogonLines.remove(source), true));
    }

    private void reportOtherUtility(SourceText source) {
        migration
                .report()
                .manual(
                        source.start(),
                        "It holds a job for TPT or a load utility. Run import-tpt with the same teradata.to.");
    }

    private static boolean isForBteq(ShellScriptReader.Document document) {
        boolean callsBteq = document.command().toLowerCase(Locale.ROOT).contains("bteq");
        return !isForAnotherUtility(document.text()) && (callsBteq || hasCommands(document.text()));
    }

    private static boolean hasCommands(SourceText text) {
        return COMMAND.matcher(text.content()).find();
    }

    private static boolean isForAnotherUtility(SourceText text) {
        return OTHER_UTILITY.matcher(text.content()).find();
    }
}
