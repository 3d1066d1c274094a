package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.JinjaParser;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.NewProject;
import io.teradatamodels.migrate.Originals;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** {@code import-dbt}: converts a dbt project, file by file. */
public final class DbtImporter {
    private final Migration migration;
    private final Originals originals;
    private final NewProject project;
    private final ImportReport report;
    private final DbtLayout layout;
    private final DbtSurvey.Result survey;
    private final Translation translation;

    private DbtImporter(Migration migration, DbtLayout layout, DbtSurvey.Result survey) {
        this.migration = migration;
        this.originals = migration.originals();
        this.project = migration.project();
        this.report = migration.report();
        this.layout = layout;
        this.survey = survey;
        this.translation = survey.translation();
    }

    public static void convert(Migration given) {
        Migration migration = withWholeFolder(given);
        DbtLayout layout = findProject(migration.originals());
        migration.project().name(layout.name());
        new DbtImporter(migration, layout, DbtSurvey.of(migration, layout)).run();
    }

    /** A user who names dbt_project.yml itself means its folder. */
    private static Migration withWholeFolder(Migration given) {
        Originals listed = given.originals();
        if (!listed.names().equals(List.of(DbtLayout.PROJECT_FILE))) {
            return given;
        }
        return new Migration(Originals.of(listed.root(), listed.encoding()), given.project(), given.report());
    }

    /** Of several projects, the one with the shortest path. The others are most often its packages. */
    private static DbtLayout findProject(Originals originals) {
        String file = originals.names().stream()
                .filter(name -> ("/" + name).endsWith("/" + DbtLayout.PROJECT_FILE))
                .min(Comparator.comparingInt(String::length))
                .orElseThrow(() -> new DiagnosticException(
                        "There is no " + DbtLayout.PROJECT_FILE + " in " + originals.root() + ".",
                        "Give teradata.from the folder of a dbt project."));
        Value settings = YamlReader.read(originals.read(file));
        if (!settings.isMap()) {
            throw new DiagnosticException(
                    Position.startOf(file),
                    "This file has no settings.",
                    "Give it at least the project's name, as in 'name: shop'.");
        }
        return new DbtLayout(Strings.CS.removeEnd(file, DbtLayout.PROJECT_FILE), settings);
    }

    private void run() {
        survey.files().forEach(file -> migration.tryTo(file.name(), () -> convertFile(file)));
        convertProjectFile();
        convertProfiles();
        new MacroConverter(translation, project, report).convert(survey.macroFiles());
        originals.names().forEach(this::handleOtherFile);
        report.changed(
                "The default target is local, so target.name is 'local' there. target.type is always 'teradata'.");
        report.changed(
                "One build runs seeds, snapshots, models and tests, and a node's own tests run before it is published.");
        report.changed(
                "A macro's text loses the blanks at its ends. A variable that holds true or false prints in lower case, and one that holds none prints nothing or fails.");
        report.changed(
                "NULL keys match each other in incremental models and snapshots, and tables are MULTISET unless table_kind says otherwise.");
    }

    private void convertFile(DbtLayout.Placed file) {
        DbtLayout.Role role = file.role();
        if (survey.properties().containsKey(file.name())) {
            convertProperties(file);
        } else if (file.extension().matches("csv|md") || file.destination().startsWith("src/test/fixtures/")) {
            copy(file.name(), file.destination());
        } else if (file.extension().equals("py") && role == DbtLayout.Role.MODEL) {
            report.manual(Position.startOf(file.name()), "A Python model has no counterpart. Write it as SQL.");
            project.add(
                    file.destination().replaceFirst("(?i)py$", "sql"),
                    TemplateText.todo("Write the Python model " + file.name() + " as SQL."));
        } else if (file.extension().equals("sql") && role != DbtLayout.Role.MACRO && role != DbtLayout.Role.DOCS) {
            if (!migration.tryTo(file.name(), () -> convertTemplate(file))) {
                writeUnread(file);
            }
        }
    }

    private void convertProperties(DbtLayout.Placed file) {
        YamlEditor editor = new YamlEditor(originals.read(file.name()));
        new PropertyFile(translation, editor).properties(editor.root().orElseThrow());
        String path = project.add(file.destination(), editor.toString());
        report.kept(Position.startOf(file.name()), "The file is " + path + (editor.isChanged() ? "." : ", unchanged."));
    }

    private void copy(String original, String destination) {
        String path = project.copy(destination, originals.path(original));
        report.kept(Position.startOf(original), "The file is " + path + ", unchanged.");
    }

    /** Writes a node that compiles and then fails, so that refs to it still resolve. */
    private void writeUnread(DbtLayout.Placed file) {
        String config = file.role() == DbtLayout.Role.SNAPSHOT
                ? "#config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all'})\n"
                : "";
        project.add(
                file.destination(),
                config + TemplateText.todo(file.name() + " could not be read. IMPORT.md says why."));
    }

    private void convertTemplate(DbtLayout.Placed file) {
        SourceText source = originals.read(file.name());
        List<Tag> tags = JinjaParser.parse(source);
        List<Tag.Definition> snapshots = DbtSurvey.snapshotBlocks(tags);
        if (!snapshots.isEmpty()) {
            List<Tag> heading = snapshots.size() > 1
                    ? List.of()
                    : tags.stream()
                            .takeWhile(tag -> tag instanceof Tag.Text || tag instanceof Tag.Comment)
                            .toList();
            snapshots.forEach(block -> convertSnapshot(file, source, heading, block));
            return;
        }
        boolean blank = tags.stream()
                .allMatch(tag -> tag instanceof Tag.Comment
                        || tag.span().of(source.content()).isBlank());
        // dbt builds a snapshot only from a block.
        if (blank || file.role() == DbtLayout.Role.SNAPSHOT) {
            report.dropped(source.start(), "The file holds nothing that dbt would build.");
            return;
        }
        Kind kind = file.role() == DbtLayout.Role.TEST ? Kind.TEST : Kind.MODEL;
        String path = project.add(file.destination(), translation.template(source, tags, kind));
        String remark =
                file.role() == DbtLayout.Role.ANALYSIS ? ", which no build reads. teradata:show runs such text." : ".";
        report.converted(source.start(), "The file is " + path + remark);
    }

    private void convertSnapshot(DbtLayout.Placed file, SourceText source, List<Tag> heading, Tag.Definition block) {
        List<Tag> tags = Stream.concat(heading.stream(), block.body().stream()).toList();
        String folder = StringUtils.substringBeforeLast(file.destination(), "/");
        String path = project.add(
                folder + "/" + block.name() + ".sql",
                translation.template(source, tags, Kind.SNAPSHOT).strip());
        report.converted(source.position(block.span().start()), "The snapshot is " + path + ".");
    }

    private void convertProjectFile() {
        YamlEditor editor = new YamlEditor(originals.read(layout.folder() + DbtLayout.PROJECT_FILE));
        editor.root().ifPresent(new PropertyFile(translation, editor)::project);
        SeedSettings seeds =
                new SeedSettings(migration, layout, survey.described("seeds").toList());
        for (DbtLayout.Placed file : survey.files()) {
            if (file.role() == DbtLayout.Role.SEED && file.extension().equals("csv")) {
                migration.tryTo(file.name(), () -> seeds.pin(file));
                survey.described("sources")
                        .forEach(source -> migration.tryTo(file.name(), () -> seeds.standIn(file, source)));
            }
        }
        project.add("project.yml", seeds.withPins(editor.toString()));
    }

    private void convertProfiles() {
        String profile = layout.settings().get("profile").map(Value::text).orElse(layout.name());
        Optional<String> file = originals.names().stream()
                .filter(name -> name.matches("(.*/)?profiles\\.ya?ml") && !name.startsWith(layout.packages()))
                .min(Comparator.comparingInt(String::length));
        Optional<String> converted = file.flatMap(name -> migration.attempt(name, () -> convertProfile(profile, name)));
        project.add("profiles.yml", converted.orElseGet(() -> DbtProfiles.convert(profile, Optional.empty(), report)));
    }

    private String convertProfile(String profile, String file) {
        return DbtProfiles.convert(
                profile, YamlReader.read(originals.read(file)).get(profile), report);
    }

    /** Copies selectors.yml, and reports every file that nothing else has. */
    private void handleOtherFile(String name) {
        String inProject = Strings.CS.removeStart(name, layout.folder());
        if (inProject.equals("selectors.yml")) {
            copy(name, inProject);
        } else if (name.startsWith(layout.packages())) {
            report.dropped(
                    Position.startOf(layout.packages()),
                    "All of the packages that is not named below. The project does not use it, or it is built in.");
        } else if (inProject.matches("(target|logs)/.*")) {
            String folder = layout.folder() + StringUtils.substringBefore(inProject, '/') + "/";
            report.dropped(Position.startOf(folder), "dbt wrote this folder.");
        } else if (!report.mentions(name)) {
            boolean listsPackages = inProject.matches("(packages|dependencies|package-lock)\\.yml");
            report.dropped(
                    Position.startOf(name),
                    listsPackages
                            ? "What the project uses of its packages is built in, translated, or listed here."
                            : "Nothing in it is built.");
        }
    }
}
