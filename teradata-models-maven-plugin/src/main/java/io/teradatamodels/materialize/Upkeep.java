package io.teradatamodels.materialize;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.project.Config;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.DataDictionary.Right;
import io.teradatamodels.warehouse.Ddl;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A relation's grants, statistics and comments: carrying them over to its replacement, and making them what its config says. */
final class Upkeep {
    private static final int LONGEST_COMMENT = 254;
    private static final Set<String> ROW_PRIVILEGES = Set.of("SELECT", "INSERT", "UPDATE", "DELETE");

    private Upkeep() {}

    /** Gives a candidate what the relation has, before the swap, so that no failure after it can lose them. */
    static void carryOver(Job job, RelationName candidate) {
        DataDictionary dictionary = job.dictionary();
        ObjectKind kind = dictionary.kind(job.session(), candidate).orElseThrow();
        boolean sameKind = job.existing().equals(Optional.of(kind));
        List<Right> rights = dictionary.rights(job.session(), job.target());
        List<List<Name>> statistics =
                sameKind && kind == ObjectKind.TABLE ? dictionary.statistics(job.session(), job.target()) : List.of();
        List<Map.Entry<Name, String>> comments = dictionary.comments(job.session(), job.target());
        List<Name> columns = rights.stream().allMatch(right -> right.column().isEmpty())
                        && statistics.isEmpty()
                        && comments.isEmpty()
                ? List.of()
                : columns(job, candidate);

        rights.stream()
                .filter(right -> (sameKind || ROW_PRIVILEGES.contains(right.privilege()))
                        && right.column().map(columns::contains).orElse(true))
                .collect(groupingBy(
                        right -> new Right(new Name(""), right.privilege(), right.column(), right.grantable(), false),
                        LinkedHashMap::new,
                        Collectors.mapping(Right::grantee, Collectors.toList())))
                .forEach((right, grantees) -> grant(job, right.grant(candidate, grantees(grantees))));
        collect(
                job,
                candidate,
                statistics.stream()
                        .filter(group -> columns.containsAll(group)
                                && !configuredStatistics(job).contains(group))
                        .toList());
        comments.stream()
                .filter(comment -> comment.getKey().text().isEmpty() || columns.contains(comment.getKey()))
                .forEach(comment -> comment(job, candidate, comment.getKey(), comment.getValue()));
    }

    static void apply(Job job) {
        if (job.existing().equals(Optional.of(ObjectKind.TABLE))) {
            collect(job, job.target(), configuredStatistics(job));
        }
        if (job.node().isUnmanaged()) {
            return;
        }
        job.config().get("grants").ifPresent(grants -> reconcile(job, job.target(), grants));
        Resource.Details details = job.node().resource().details();
        if (job.config().flag("persist_docs", "relation")) {
            comment(job, job.target(), new Name(""), details.description());
        }
        if (job.config().flag("persist_docs", "columns")) {
            List<Name> columns = columns(job, job.target());
            details.columns().stream()
                    .filter(column -> columns.contains(column.name()))
                    .forEach(column -> comment(job, job.target(), column.name(), column.description()));
        }
    }

    /** Only the privileges that the config names are touched, so what a DBA granted besides stays. */
    static void reconcile(Job job, RelationName relation, Value grants) {
        grants.map()
                .forEach((privilege, grantees) ->
                        reconcile(job, relation, privilege.toUpperCase(Locale.ROOT), Config.names(grantees)));
    }

    private static void reconcile(Job job, RelationName relation, String privilege, List<Name> wanted) {
        List<Right> held = job.dictionary().rights(job.session(), relation).stream()
                .filter(right ->
                        right.privilege().equals(privilege) && right.column().isEmpty())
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
            grant(job, "REVOKE " + privilege + " ON " + relation.quoted() + " FROM " + grantees(extra));
        }
        if (!missing.isEmpty()) {
            grant(job, "GRANT " + privilege + " ON " + relation.quoted() + " TO " + grantees(missing));
        }
    }

    /** Grants that run side by side deadlock in the dictionary. */
    private static void grant(Job job, String sql) {
        synchronized (job.dictionary()) {
            job.session().execute(sql);
        }
    }

    private static String grantees(List<Name> names) {
        return names.stream()
                .distinct()
                .map(name -> name.key().equals("public") ? "PUBLIC" : name.quoted())
                .collect(joining(", "));
    }

    static List<List<Name>> configuredStatistics(Job job) {
        return job.config().get("collect_statistics").stream()
                .flatMap(groups -> groups.list().stream())
                .map(Config::names)
                .toList();
    }

    static void collect(Job job, RelationName table, List<List<Name>> groups) {
        if (!groups.isEmpty()) {
            job.session().execute(Ddl.statistics(table, groups));
        }
    }

    static void comment(Job job, RelationName relation, Name column, String text) {
        if (!text.isBlank()) {
            ObjectKind kind = job.dictionary().kind(job.session(), relation).orElse(ObjectKind.TABLE);
            job.session().execute(Ddl.comment(kind, relation, column, StringUtils.left(text.strip(), LONGEST_COMMENT)));
        }
    }

    static List<Name> columns(Job job, RelationName relation) {
        return job.session().describe("SELECT * FROM " + relation.quoted()).stream()
                .map(Catalog.Column::name)
                .toList();
    }
}
