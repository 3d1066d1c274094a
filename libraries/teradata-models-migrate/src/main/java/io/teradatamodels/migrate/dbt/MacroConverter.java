package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.NewProject;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.sql.syntax.SqlScanner;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Converts a project's macro files, and what it uses of its packages'. It must run after everything else that may
 * call a macro.
 */
record MacroConverter(Translation translation, NewProject project, ImportReport report) {
    /** Macros that dbt calls by itself, and we do not. */
    private static final Pattern CALLED_BY_DBT = Pattern.compile(
            "(teradata|default)__.*|ref|source|is_incremental|generate_database_name|set_query_tag|get_incremental_\\w+|create_(table|view)_as|get_where_subquery");

    private static final Set<String> OUR_MATERIALIZATIONS =
            Set.of("view", "table", "incremental", "ephemeral", "snapshot", "seed", "test");

    void convert(List<MacroFile> files) {
        files.forEach(this::convertFile);
        convertUsedMacrosOfPackages();
        for (MacroFile file : files) {
            file.macros().values().forEach(this::reportIfOnlyDbtCalls);
        }
        translation.materializations.forEach((name, position) -> {
            if (!OUR_MATERIALIZATIONS.contains(name) && name.matches("\\w+")) {
                writeUnfinishedMaterialization(name, position);
            }
        });
    }

    private void convertFile(MacroFile file) {
        TemplateText out = new TemplateText();
        for (Tag tag : file.tags()) {
            Position position = file.source().position(tag.span().start());
            MacroIndex.Macro macro = file.macros().get(tag.span());
            String written = tag.span().of(file.source().content());
            if (macro != null) {
                TagTranslator.define(translation, macro, out);
                report.converted(
                        position,
                        "The " + macro.definition().kind() + " "
                                + macro.definition().name() + " is #" + macro.name() + ".");
            } else if (tag instanceof Tag.Definition definition) {
                String reason = definition.kind().equals("materialization")
                        ? " is a materialization, which rests on dbt's own macros."
                        : " is for another warehouse.";
                report.dropped(position, definition.name() + reason);
            } else if (written.isBlank() || tag instanceof Tag.Text) {
                // dbt ignores text outside a macro. It goes into a comment, so that a stray quote in it opens no
                // string.
                out.code(isOnlyComment(written) ? written : "#* " + written.replace("*#", "* #") + " *#");
            } else {
                out.comment(tag instanceof Tag.Comment comment ? comment.text() : written);
            }
        }
        if (!file.macros().isEmpty()) {
            project.add(file.placed().destination().replaceFirst("(?i)\\.sql$", ".vm"), out.toString());
        }
    }

    /** Whether text is blank, or holds only line comments or one whole block comment. */
    private static boolean isOnlyComment(String text) {
        List<SqlScanner.Segment> parts = SqlScanner.segments(text).stream()
                .filter(segment -> !segment.of(text).isBlank())
                .toList();
        if (parts.size() == 1 && parts.get(0).kind() == SqlScanner.Kind.BLOCK_COMMENT) {
            return parts.get(0).closed();
        }
        return parts.stream().allMatch(part -> part.kind() == SqlScanner.Kind.LINE_COMMENT);
    }

    /** Translating one macro may show that it uses more, so this goes on until none is left. */
    private void convertUsedMacrosOfPackages() {
        Map<String, TemplateText> packages = new TreeMap<>();
        Optional<MacroIndex.Macro> next = translation.macros.nextWanted();
        while (next.isPresent()) {
            MacroIndex.Macro macro = next.get();
            TemplateText out = packages.computeIfAbsent(macro.owner(), MacroConverter::packageFile);
            TagTranslator.define(translation, macro, out.sql("\n\n"));
            report.converted(
                    position(macro),
                    macro.definition().name() + ", which the project uses, is #" + macro.name()
                            + " in src/main/macros/packages.");
            next = translation.macros.nextWanted();
        }
        packages.forEach((owner, out) -> project.add("src/main/macros/packages/" + owner + ".vm", out.toString()));
    }

    private static TemplateText packageFile(String owner) {
        return new TemplateText()
                .comment(" What this project uses of the dbt package " + owner + ", whose licence applies. ");
    }

    private void reportIfOnlyDbtCalls(MacroIndex.Macro macro) {
        String name = macro.definition().name();
        if (CALLED_BY_DBT.matcher(name).matches() && !translation.macros.isUsed(macro)) {
            report.manual(
                    position(macro),
                    "Nothing calls " + name + " here. If it changed what dbt does, do that by a config or a hook.");
        }
    }

    private void writeUnfinishedMaterialization(String name, Position position) {
        report.manual(
                position,
                "The materialization " + name
                        + " is not ours. Write its statements in src/main/macros/materializations, or choose another.");
        String macro =
                """
                #macro(materialization_%s $sql)
                %s
                #end""".formatted(name, TemplateText.todo("Write the statements that build the relation from its query."));
        project.add("src/main/macros/materializations/" + name + ".vm", macro);
    }

    private static Position position(MacroIndex.Macro macro) {
        return macro.source().position(macro.definition().span().start());
    }
}
