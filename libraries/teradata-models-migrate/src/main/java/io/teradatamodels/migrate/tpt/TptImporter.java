package io.teradatamodels.migrate.tpt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.Originals;
import io.teradatamodels.migrate.batch.ScriptsConversion;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.input.ShellScriptReader;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** {@code import-tpt}: TPT jobs, each with the job variables that lie beside it, and the scripts of FastLoad, MultiLoad, TPump and FastExport. */
public final class TptImporter {
    private static final Pattern JOB = Pattern.compile("(?i)\\bDEFINE\\s+JOB\\b");
    private static final Pattern FASTLOAD = Pattern.compile("(?i)\\bBEGIN\\s+LOADING\\b");
    private static final Pattern UTILITY =
            Pattern.compile("(?im)^\\s*\\.\\s*BEGIN\\s+(IMPORT|DELETE|MLOAD|LOAD|EXPORT)\\b");
    private static final Pattern BTEQ = Pattern.compile("(?im)^\\s*\\.\\s*(IF|QUIT|EXIT|GOTO)\\b|\\bbteq\\s*<");
    private static final Pattern VARIABLES = Pattern.compile("(?m)^[\\s,]*(?:SET\\s+)?\\w+\\s*=\\s*['\\d\\[]");

    private static final String PROSE = "(?i).*\\.(md|log|out|html?)";

    private final Migration migration;
    private final ScriptVariables vars;
    /** The files of job variables that lie in the folder that is imported, or beside the one job. */
    private final Map<String, Map<String, String>> variableFiles = new TreeMap<>();

    private TptImporter(Migration migration) {
        this.migration = migration;
        this.vars = new ScriptVariables(migration.project().earlier());
    }

    public static void convert(Migration migration) {
        new TptImporter(migration).run();
    }

    private void run() {
        List<SourceText> scripts = migration.originals().names().stream()
                .flatMap(file -> scriptsIn(file).stream())
                .toList();
        readVariableFiles();
        ScriptsConversion.run(migration, scripts.stream().map(this::read).toList(), vars);
        migration.originals().names().stream()
                .filter(file -> !migration.report().mentions(file) && holdsSql(file))
                .forEach(file -> migration
                        .report()
                        .manual(
                                Position.startOf(file),
                                "It holds SQL or a BTEQ script. Run import-bteq with the same teradata.to."));
        migration.dropTheRest("It is no job of TPT or of a load utility, and no file that one uses.");
    }

    private boolean holdsSql(String file) {
        return file.matches("(?i).*\\.(bteq|btq|sql|ddl|dml)")
                || (!file.matches(PROSE)
                        && migration
                                .originals()
                                .readable(file)
                                .filter(text -> BTEQ.matcher(text.content()).find())
                                .isPresent());
    }

    /** The jobs in one file. A shell script may hold several, and most other files hold none. */
    private List<SourceText> scriptsIn(String file) {
        Originals originals = migration.originals();
        Optional<SourceText> source = file.matches("(?i).*\\.(tpt|fl|fld|fastload|ctl|mld|mload|fexp|tpump)")
                ? migration.attempt(file, () -> originals.read(file))
                : originals.readable(file);
        if (source.isEmpty() || !isJob(source.get()) || file.matches(PROSE)) {
            return List.of();
        }
        ShellScriptReader shell = new ShellScriptReader(vars, migration.report());
        if (!ShellScriptReader.isScript(source.get())) {
            return List.of(shell.marked(source.get(), false));
        }
        return shell.read(source.get(), document -> isJob(document.text())).stream()
                .map(ShellScriptReader.Document::text)
                .toList();
    }

    private void readVariableFiles() {
        Originals neighbours = migration.originals().withNeighbours();
        for (String file : neighbours.names()) {
            if (!file.matches("(?i).*\\.(csv|dat|gz|md|(k|ba)?sh|py|sql)")) {
                neighbours.readable(file).ifPresent(this::readVariables);
            }
        }
    }

    /** A file that only looks as if it held job variables is passed over without a message. */
    private void readVariables(SourceText text) {
        if (isJob(text) || !VARIABLES.matcher(text.content()).find()) {
            return;
        }
        SourceText marked = new ShellScriptReader(vars, migration.report()).marked(text, false);
        new Problems()
                .attempt(() -> new TptParser(marked, Map.of(), migration.report()).variables())
                .ifPresent(values -> variableFiles.put(text.start().file(), values));
    }

    private static boolean isJob(SourceText text) {
        return JOB.matcher(text.content()).find()
                || FASTLOAD.matcher(text.content()).find()
                || UTILITY.matcher(text.content()).find();
    }

    private ImportedScript read(SourceText script) {
        String file = script.start().file();
        String name = VariableMarks.plain(stem(file));
        return migration
                .attempt(file, () -> read(name, script))
                .orElseGet(() -> ImportedScript.unread(name, script.start()));
    }

    private ImportedScript read(String name, SourceText script) {
        if (JOB.matcher(script.content()).find()
                || !UTILITY.matcher(script.content()).find()) {
            return ImportedScript.job(name, script.start(), actions(script));
        }
        Originals neighbours = migration.originals().withNeighbours();
        ShellScriptReader shell = new ShellScriptReader(vars, migration.report());
        return new UtilityScriptReader(
                        migration.report(),
                        written -> neighbours
                                .find(vars.resolve(written))
                                .map(file -> shell.marked(LogonLines.remove(neighbours.read(file)), false)))
                .read(name, script);
    }

    private List<ScriptAction> actions(SourceText script) {
        ImportReport report = migration.report();
        if (!JOB.matcher(script.content()).find()) {
            return new FastLoadReader(report).read(script);
        }
        TptJob job = new TptParser(script, variables(script.start().file()), report).job();
        return job.steps().stream()
                .flatMap(apply -> new ApplyConverter(report).of(apply).stream())
                .toList();
    }

    /**
     * A job's variables. Of several files, it takes the one whose path is most like the job's, and none if two are
     * equally like it.
     */
    private Map<String, String> variables(String job) {
        NavigableMap<Integer, List<String>> likeness = variableFiles.keySet().stream()
                .collect(groupingBy(
                        file -> StringUtils.getCommonPrefix(file, job).length()
                                + (stem(file).contains(stem(job)) ? 1000 : 0),
                        TreeMap::new,
                        toList()));
        List<String> nearest = likeness.isEmpty()
                ? List.of()
                : likeness.lastEntry().getValue().stream()
                        .filter(file -> folder(job).startsWith(folder(file)) || variableFiles.size() == 1)
                        .toList();
        if (nearest.size() > 1) {
            migration
                    .report()
                    .manual(
                            Position.startOf(job),
                            "Its job variables could be in " + String.join(" or ", nearest)
                                    + ", so none was used. Import the job from a folder that holds only its own.");
        }
        if (nearest.size() != 1) {
            return Map.of();
        }
        migration
                .report()
                .converted(
                        Position.startOf(nearest.get(0)),
                        "The job variables of " + job
                                + " are written out where it uses them. Those of the logon are not copied.");
        return requireNonNull(variableFiles.get(nearest.get(0)));
    }

    private static String stem(String file) {
        return StringUtils.substringBefore(StringUtils.substringAfterLast("/" + file, '/'), '.');
    }

    private static String folder(String file) {
        return file.substring(0, file.lastIndexOf('/') + 1);
    }
}
