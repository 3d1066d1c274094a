package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.compile.render.PlainTest;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a {@link PlainTest}. Whether one is sound depends on its column alone, so its SQL need not be parsed. */
record PlainColumnCheck(RelationName subject, Name column) {
    static Optional<PlainColumnCheck> of(CompiledNode node, NodeTemplates templates) {
        return PlainTest.of(node.resource(), templates)
                .filter(test ->
                        !node.writesRelation() && node.config().get("where").isEmpty())
                .map(test -> new PlainColumnCheck(
                        templates.relation(templates.references().subject(node.resource())), new Name(test.column())));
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
