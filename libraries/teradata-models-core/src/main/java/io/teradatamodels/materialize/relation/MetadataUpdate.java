package io.teradatamodels.materialize.relation;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.project.Resource;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Right;
import io.teradatamodels.warehouse.Session;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Makes a relation's grants, statistics and comments what its config says. */
public record MetadataUpdate(Session session, DataDictionary dictionary) {
    private static final int LONGEST_COMMENT = 254;

    public void collect(TargetRelation target) {
        if (target.isTable()) {
            collect(target.name(), target.settings().statistics());
        }
    }

    /** The grantees of each privilege that a node's config names, for an object of some kind. */
    public static Map<String, List<Name>> wantedGrants(CompiledNode node, ObjectKind kind) {
        if (!(node.settings().ownership() instanceof Ownership.Managed managed)) {
            return Map.of();
        }
        return kind.isRoutine() ? onRoutine(kind, managed.grants()) : managed.grants();
    }

    /** Who has some privileges on a relation now, in the form that {@link #reconcile} takes. */
    public Map<String, List<Name>> grantees(RelationName relation, Set<String> privileges) {
        Map<String, List<Name>> grantees = new LinkedHashMap<>();
        List<Right> rights = dictionary.rights(session, relation);
        privileges.forEach(privilege -> grantees.put(
                privilege,
                rights.stream()
                        .filter(right -> right.privilege().equals(privilege)
                                && right.column().isEmpty()
                                && !right.automatic())
                        .map(Right::grantee)
                        .toList()));
        return grantees;
    }

    public void grantAndComment(TargetRelation target) {
        grantAndComment(target, Optional.empty());
    }

    /** {@code known} spares a read of the dictionary, where the caller is sure of the relation's rights. */
    public void grantAndComment(TargetRelation target, Optional<List<Right>> known) {
        if (!(target.settings().ownership() instanceof Ownership.Managed managed)) {
            return;
        }
        reconcile(target.name(), wantedGrants(target.node(), target.kind().orElse(ObjectKind.TABLE)), known);
        Resource.Details details = target.node().resource().details();
        if (managed.documentsRelation()) {
            comment(target.name(), new Name(""), details.description());
        }
        if (managed.documentsColumns()
                && target.kind().filter(ObjectKind::isRoutine).isEmpty()) {
            List<Name> columns = columns(target.name());
            details.columns().stream()
                    .filter(column -> columns.contains(column.name()))
                    .forEach(column -> comment(target.name(), column.name(), column.description()));
        }
    }

    /** Each kind of routine has its own word for EXECUTE. */
    private static Map<String, List<Name>> onRoutine(ObjectKind kind, Map<String, List<Name>> grants) {
        Map<String, List<Name>> renamed = new LinkedHashMap<>();
        grants.forEach((privilege, grantees) -> renamed.merge(
                privilege.startsWith("EXECUTE") ? kind.execution() : privilege,
                grantees,
                (first, more) -> Stream.concat(first.stream(), more.stream()).toList()));
        return renamed;
    }

    /** Only the privileges that the config names are touched, so what a DBA granted besides stays. */
    public void reconcile(RelationName relation, Map<String, List<Name>> grants) {
        reconcile(relation, grants, Optional.empty());
    }

    private void reconcile(RelationName relation, Map<String, List<Name>> grants, Optional<List<Right>> known) {
        if (grants.isEmpty()) {
            return;
        }
        List<Right> rights = known.orElseGet(() -> dictionary.rights(session, relation));
        grants.forEach((privilege, wanted) -> {
            List<Right> held = rights.stream()
                    .filter(right -> right.privilege().equals(privilege)
                            && right.column().isEmpty())
                    .toList();
            List<Name> missing = wanted.stream()
                    .filter(grantee ->
                            held.stream().noneMatch(right -> right.grantee().equals(grantee)))
                    .toList();
            List<Name> extra = held.stream()
                    .filter(right -> !right.automatic() && !wanted.contains(right.grantee()))
                    .map(Right::grantee)
                    .toList();
            if (!extra.isEmpty()) {
                grant(rightsChange("REVOKE ${privilege} ON ${relation} FROM ${grantees}", privilege, relation, extra));
            }
            if (!missing.isEmpty()) {
                grant(rightsChange("GRANT ${privilege} ON ${relation} TO ${grantees}", privilege, relation, missing));
            }
        });
    }

    private static String rightsChange(String statement, String privilege, RelationName relation, List<Name> grantees) {
        return SqlTemplate.of(statement)
                .with("privilege", privilege)
                .with("relation", relation)
                .with("grantees", grantees(grantees))
                .sql();
    }

    /** Sends one GRANT or REVOKE at a time, since those that run side by side deadlock in the dictionary. */
    void grant(String sql) {
        synchronized (dictionary) {
            session.execute(sql);
        }
    }

    static String grantees(List<Name> names) {
        return names.stream()
                .distinct()
                .map(name -> name.key().equals("public") ? "PUBLIC" : name.quoted())
                .collect(joining(", "));
    }

    public void collect(RelationName table, List<List<Name>> groups) {
        if (!groups.isEmpty()) {
            session.execute(Ddl.statistics(table, groups));
        }
    }

    void comment(RelationName relation, Name column, String text) {
        if (!text.isBlank()) {
            ObjectKind kind = dictionary.kind(session, relation).orElse(ObjectKind.TABLE);
            session.execute(Ddl.comment(kind, relation, column, StringUtils.left(text.strip(), LONGEST_COMMENT)));
        }
    }

    public List<Name> columns(RelationName relation) {
        return session.describe(relation).stream().map(Catalog.Column::name).toList();
    }
}
