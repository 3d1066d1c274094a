package io.teradatamodels.compile.render;

import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Renders the project's migrations. */
public final class MigrationRenderer {
    /** The variable that only a migration has. */
    static final String VARIABLE = "migration";

    private final NodeTemplates templates;

    public MigrationRenderer(NodeTemplates templates) {
        this.templates = templates;
    }

    /** The migrations that can be rendered with no target, in their order. Those with an error are reported, and left out. */
    public List<MigrationScript> foreseen(Problems problems) {
        return templates.project().migrations().stream()
                .flatMap(file -> problems.attempt(() -> foreseen(file)).flatMap(script -> script).stream())
                .toList();
    }

    public List<MigrationScript> foreseen() {
        return foreseen(new Problems());
    }

    /** It is absent if the migration must ask the target. */
    public Optional<MigrationScript> foreseen(MigrationFile file) {
        try {
            return Optional.of(render(file, new NodeHost(templates, occasion(file), OfflineAnswers.DEFERRING)));
        } catch (Introspection.Deferred needsTheRun) {
            return Optional.empty();
        }
    }

    /** What the foreseen migrations create, under each name that they give it. To rename a table that is another's does not create it. */
    public Set<RelationName> created() {
        Set<RelationName> created = new HashSet<>();
        foreseen().stream()
                .flatMap(script -> script.requests().stream())
                .filter(request -> !request.createsVolatileTable() && created.containsAll(request.changed()))
                .forEachOrdered(request -> created.addAll(request.created()));
        return created;
    }

    MigrationScript render(MigrationFile file, DatabaseVariable.Answers answers) {
        NodeHost host = new NodeHost(templates, occasion(file), answers);
        try {
            return render(file, host);
        } finally {
            host.messages().forEach(templates.run().log());
        }
    }

    private MigrationScript render(MigrationFile file, NodeHost host) {
        Sql sql = templates.render(file.template(), host).resolve(templates::relation);
        List<Diagnostic> lost = host.unknownReferences().stream()
                .map(unknown -> Diagnostic.error(file.position(), unknown.message(), unknown.hint()))
                .distinct()
                .toList();
        return MigrationScript.of(file, sql, templates.project().target().schema(), isChecked(host), lost);
    }

    private static boolean isChecked(NodeHost host) {
        boolean checked = true;
        for (Value config : host.configs()) {
            if (!Set.of("offline_check").containsAll(config.map().keySet())) {
                throw new DiagnosticException(
                        config.position(), "The only config of a migration is offline_check.", "");
            }
            checked = config.get("offline_check").map(Value::flag).orElse(checked);
        }
        return checked;
    }

    private static Occasion occasion(MigrationFile file) {
        Map<String, String> variable = Map.of("project", file.project(), "name", file.name());
        return new Occasion(Occasion.NO_NODE, Config.EMPTY, false, false, Map.of(VARIABLE, variable));
    }
}
