package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.syntax.ReservedWords;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks one of our own tests {@code unique} and {@code not_null} of a column that is named by a plain word. Most nodes of most projects are
 * these, and whether one is sound depends on that column alone. So its SQL need not be parsed.
 */
record PlainColumnCheck(RelationName subject, Name column) {
    private static final Set<String> NAMES = Set.of("unique", "not_null");
    private static final Pattern WORD = Pattern.compile("[A-Za-z]\\w*");

    static Optional<PlainColumnCheck> of(CompiledNode node, NodeTemplates templates) {
        return node.resource()
                .details()
                .test()
                .filter(test -> NAMES.contains(test.name()) && templates.isBuiltIn(node.resource(), test))
                .filter(test ->
                        !node.writesRelation() && node.config().get("where").isEmpty())
                .flatMap(Resource.GenericTest::column)
                .filter(column -> WORD.matcher(column).matches() && !ReservedWords.contains(column))
                .map(column -> new PlainColumnCheck(
                        templates.relation(templates.references().subject(node.resource())), new Name(column)));
    }

    /** It is empty unless the analysis would be sure to find nothing wrong. */
    Optional<Lineage> lineage(KnownRelations.Description description) {
        List<Catalog.Column> named = description.sure().columns().stream()
                .filter(known -> known.name().equals(column))
                .toList();
        boolean isSound = description.sure().complete()
                && description.sure().equals(description.likely())
                && description.sure().periods().isEmpty()
                && named.size() == 1
                && canBeGrouped(named.get(0).type());
        return isSound
                ? Optional.of(new Lineage(
                        Map.of(),
                        Set.of(new Lineage.Origin(subject, named.get(0).name())),
                        true))
                : Optional.empty();
    }

    private static boolean canBeGrouped(SqlType type) {
        return type.isNumeric() || type.isTemporal() || (type instanceof SqlType.Text && !type.isLarge());
    }
}
