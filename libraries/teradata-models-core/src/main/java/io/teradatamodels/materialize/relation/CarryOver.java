package io.teradatamodels.materialize.relation;

import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Right;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives a candidate the grants, statistics and comments of what it replaces, before the swap, so that no later failure can lose them. */
record CarryOver(
        RelationName candidate,
        SwapSurvey survey,
        TargetRelation target,

        Remarks remarks,
        Session session,
        DataDictionary dictionary) {
    private static final Set<String> ROW_PRIVILEGES = Set.of("SELECT", "INSERT", "UPDATE", "DELETE");

    /** Gives the rights that it granted. */
    List<Right> apply() {
        boolean sameKind = target.kind().equals(dictionary.kind(session, candidate));
        if (sameKind && target.isTable()) {
            statistics();
        }
        List<Right> granted = grants(sameKind);
        dictionary.comments(session, target.name()).stream()
                .filter(comment ->
                        comment.getKey().text().isEmpty() || columns().contains(comment.getKey()))
                .forEach(comment -> metadata().comment(candidate, comment.getKey(), comment.getValue()));
        return granted;
    }

    private void statistics() {
        List<List<Name>> groups = dictionary.statistics(session, target.name()).stream()
                .filter(group -> columns().containsAll(group)
                        && !target.settings().statistics().contains(group))
                .toList();
        metadata().collect(candidate, groups);
    }

    private List<Right> grants(boolean sameKind) {
        Map<Right, List<Name>> granteesByRight = new LinkedHashMap<>();
        for (Right right : survey.rights()) {
            if ((sameKind || ROW_PRIVILEGES.contains(right.privilege()))
                    && right.column().map(columns()::contains).orElse(true)) {

                granteesByRight
                        .computeIfAbsent(right.givenTo(new Name("")), absent -> new ArrayList<>())
                        .add(right.grantee());
            }
        }
        List<Right> granted = new ArrayList<>();
        granteesByRight.forEach((right, grantees) -> {
            if (grant(right, grantees)) {
                grantees.forEach(grantee -> granted.add(right.givenTo(grantee)));
            }
        });
        return granted;
    }

    /** Says whether it could. A table's creator may grant the rights to its rows. Any other right may be one that only a DBA could give. */
    private boolean grant(Right right, List<Name> grantees) {
        try {
            metadata().grant(right.grant(candidate, MetadataUpdate.grantees(grantees)));
            return true;
        } catch (RequestFailure failure) {
            if (!failure.is(ErrorCode.NO_RIGHT_ON_OBJECT) || ROW_PRIVILEGES.contains(right.privilege())) {
                throw failure;
            }
            remarks.note("This user may not grant " + right.privilege() + ", which " + grantees + " had on "
                    + target.name() + ". Ask for it to be granted on the database.");
            return false;
        }
    }

    private List<Name> columns() {
        return survey.replacement().columns();
    }

    private MetadataUpdate metadata() {
        return new MetadataUpdate(session, dictionary);
    }
}
