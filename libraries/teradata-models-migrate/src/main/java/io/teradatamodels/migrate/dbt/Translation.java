package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.JinjaParser;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the translation of all a project's templates shares. */
final class Translation {
    final ImportReport report;
    final MacroIndex macros;
    final BuiltInMacros builtIns = new BuiltInMacros();
    /** Vars whose value is Jinja that only a template can run, as {@code {{ ref('orders') }}}. */
    final Map<String, Term> inlinedVars;
    /** The names that a ref can give. */
    final Set<Name> nodes;
    /** The names of the seeds, each of which may fill a source's table. */
    final Set<Name> seeds;
    /** Each materialization that a config names, with a place that does. */
    final Map<String, Position> materializations = new TreeMap<>();

    Translation(
            ImportReport report, MacroIndex macros, Set<Name> nodes, Set<Name> seeds, Map<String, Term> inlinedVars) {
        this.report = report;
        this.macros = macros;
        this.nodes = Set.copyOf(nodes);
        this.seeds = Set.copyOf(seeds);
        this.inlinedVars = Map.copyOf(inlinedVars);
    }

    String template(SourceText source, List<Tag> tags, Kind kind) {
        TemplateText out = new TemplateText();
        new TagTranslator(this, source, macros.project(), kind, tags, out).tags(tags);
        return out.toString();
    }

    /** A hook, whose Jinja dbt renders when it runs. */
    String hook(SourceText source) {
        return template(source, JinjaParser.parse(source), Kind.MODEL);
    }
}
