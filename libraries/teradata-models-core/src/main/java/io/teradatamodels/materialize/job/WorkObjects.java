package io.teradatamodels.materialize.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.Warehouse;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * The tables and views that runs make beside one relation. Each is named {@code stem__tdm_role_run}, so no two runs share
 * one, and whoever holds the relation's lease knows that any other run's is abandoned.
 */
public final class WorkObjects {
    public enum Role {
        /** The candidate that will be published. */
        NEW,
        /** What it replaces, between the two renames of a swap. */
        OLD,
        /** A model's rows, before they are applied. */
        STAGE,
        /** The changes that they come to. */
        DELTA,
        /** The stage's rows, converted to the table's types. */
        TYPED,
        /** The rows that a table with large objects will hold, for its tests. */
        RESULT,
        /** The facts that a timeline is worked out from. */
        FACTS,
        /** The table behind a view that was published. It is not scratch. */
        DATA,
        /** The times of a timeline's facts. It is not scratch. */
        STARTS,
        /** What an atomic run will publish under the relation's name. The run's record in the journal decides when it is dropped. */
        NEXT,
        /** What an atomic run replaced, kept for a rollback. */
        PREV;

        /** Whether an atomic run leaves its objects of this role once it has published. */
        public boolean outlastsPublication() {
            return this == DATA || this == STARTS || this == PREV;
        }
    }

    private static final Set<Role> SCRATCH = EnumSet.range(Role.NEW, Role.FACTS);
    private static final Set<Role> OF_THE_WORK_DATABASE = EnumSet.range(Role.STAGE, Role.FACTS);
    public static final String MARK = "__tdm_";
    private static final int RUN_DIGITS = 12;
    private static final int LONGEST_STEM = 100;
    private static final Pattern NAME = Pattern.compile(
            "(.+)__tdm_(new|old|stage|delta|typed|result|facts|data|starts|next|prev)_([0-9a-f]{12})",
            Pattern.CASE_INSENSITIVE);

    /** A stem that ends in a digest does not give away its relation, so only a build of that relation can sweep it up. */
    private static final Pattern DIGESTED = Pattern.compile(".*_[0-9a-f]{8}", Pattern.CASE_INSENSITIVE);

    private final RelationName target;
    private final Name scratch;
    private final boolean ownsDatabase;
    private final String run;
    private final DataDictionary dictionary;
    private final Ledger ledger;
    private final Session session;
    private Optional<Aside> aside = Optional.empty();

    private WorkObjects(
            RelationName target,
            Name scratch,
            boolean ownsDatabase,
            String runId,
            Warehouse warehouse,
            Session session) {
        this.target = target;
        this.scratch = scratch;
        this.ownsDatabase = ownsDatabase;
        this.run = digits(runId);
        this.dictionary = warehouse.dictionary();
        this.ledger = warehouse.ledger();
        this.session = session;
    }

    public static WorkObjects of(Compilation compilation, CompiledNode node, Warehouse warehouse, Session session) {
        return new WorkObjects(
                node.relation(),
                scratchDatabase(compilation.project().target(), node),
                ownsDatabase(node),
                compilation.run().id(),
                warehouse,
                session);
    }

    /** Those of a node that is built aside. */
    public static WorkObjects of(
            Compilation compilation, CompiledNode candidate, Aside aside, Warehouse warehouse, Session session) {
        WorkObjects work = of(compilation, candidate, warehouse, session);
        work.aside = Optional.of(aside);
        return work;
    }

    /** The name of one run's work object for a relation. */
    public static RelationName name(RelationName relation, Name database, Role role, String runId) {
        return new RelationName(
                database,
                new Name(prefix(relation, database) + role.name().toLowerCase(Locale.ROOT) + "_" + digits(runId)));
    }

    /** The role of a work object that a run has made, or that stands beside one of its candidates. */
    public static Optional<Role> roleIn(String runId, Name object) {
        Matcher parts = NAME.matcher(object.text());
        if (!parts.matches()) {
            return Optional.empty();
        }
        if (object.key().contains(MARK + "next_" + digits(runId))) {
            return Optional.of(Role.NEXT);
        }
        return Optional.of(role(parts)).filter(any -> object.key().endsWith(digits(runId)));
    }

    /** A text in which the names of a run's candidates are those of their relations. */
    public static String withoutCandidateMark(String text, String runId) {
        return text.replace(MARK + "next_" + digits(runId), "");
    }

    private static String digits(String runId) {
        return runId.replace("-", "").substring(0, RUN_DIGITS);
    }

    public static Name scratchDatabase(Target target, CompiledNode node) {
        return node.settings()
                .workDatabase()
                .map(target::database)
                .or(target::workDatabase)
                .orElse(ownsDatabase(node) ? node.relation().database() : target.schema());
    }

    /** Whether a node's work objects may stand beside its relation. */
    public static boolean ownsDatabase(CompiledNode node) {
        return node.settings().isManaged();
    }

    /** The digits that tell one run's work object from another's. */
    public static String runOf(RelationName work) {
        return StringUtils.right(work.name().key(), RUN_DIGITS);
    }

    /** Finishes what dead runs left in a database, also for relations that this run will not build. */
    public static void sweep(Name database, String runId, Warehouse warehouse, Session session) {
        List<RelationName> interrupted = warehouse.dictionary().objects(session, database).keySet().stream()
                .map(name -> NAME.matcher(name.text()))
                .filter(name -> name.matches()
                        && SCRATCH.contains(role(name))
                        && !DIGESTED.matcher(name.group(1)).matches())
                .map(name -> new RelationName(database, new Name(name.group(1))))
                .distinct()
                .filter(relation -> warehouse.readOnly().objection(relation).isEmpty())
                .toList();
        for (RelationName relation : interrupted) {
            if (warehouse.leases().take(session, relation) != Leases.Result.HELD_BY_ANOTHER) {
                WorkObjects work = new WorkObjects(relation, database, true, runId, warehouse, session);
                work.refresh();
                work.recover(false);
                warehouse.leases().finish(relation);
            }
        }
    }

    public RelationName name(Role role) {
        if (role == Role.DATA && aside.isPresent()) {
            return aside.get().data();
        }
        Name database = OF_THE_WORK_DATABASE.contains(role) || !ownsDatabase ? scratch : target.database();
        return name(target, database, role, run);
    }

    /** The name beside this relation for another relation's work object, with the same run's digits. */
    public RelationName counterpart(RelationName other, Role role) {
        return name(target, name(role).database(), role, runOf(other));
    }

    /** Runs a statement that makes an object. */
    public void create(RelationName name, ObjectKind kind, String sql) {
        session.execute(sql);
        dictionary.objects(session, name.database()).put(name.name(), kind);
    }

    /** Runs a REPLACE VIEW. */
    public void replaceView(RelationName view, String sql) {
        create(view, ObjectKind.VIEW, sql);
        // A view that takes a table's place is made under another name first.
        aside.ifPresent(own -> own.define(Strings.CS.replaceOnce(sql, view.quoted(), target.quoted())));
    }

    /** Creates the table that will be filled and then published. {@code definition} gives its DDL for a name. */
    public RelationName createCandidate(Function<RelationName, String> definition) {
        RelationName candidate = name(Role.NEW);
        create(candidate, ObjectKind.TABLE, definition.apply(candidate));
        return candidate;
    }

    /** Creates an empty table that takes any rows of some types. */
    public RelationName createUnindexed(Role role, List<TableColumn> columns) {
        Map<Name, SqlType> types = new LinkedHashMap<>();
        columns.forEach(column -> types.put(column.name(), column.type()));
        RelationName table = name(role);
        create(table, ObjectKind.TABLE, Ddl.unindexedTable(table, types));
        return table;
    }

    public boolean exists(RelationName name) {
        return dictionary.kind(session, name).isPresent();
    }

    public void rename(RelationName from, RelationName to) {
        dictionary.rename(session, from, to);
    }

    public void drop(RelationName name) {
        dictionary.drop(session, name);
    }

    /** Reads from the dictionary what there is now. */
    public void refresh() {
        Stream.of(target.database(), scratch)
                .distinct()
                .forEach(database ->
                        dictionary.refresh(session, new RelationName(database, target.name()), prefix(database)));
    }

    public boolean hasLeftovers() {
        return !found(false, SCRATCH).isEmpty();
    }

    /** Puts the old rows back if a swap stopped halfway, and only then drops what is left. */
    public void recover(boolean ownOnly) {
        List<RelationName> backups = found(ownOnly, Set.of(Role.OLD));
        if (!backups.isEmpty() && dictionary.kind(session, target).isEmpty()) {
            if (backups.size() > 1) {
                throw new DiagnosticException(
                        target + " is missing, and several backups could hold its rows: " + backups + ".",
                        "Rename the right one to " + target.name() + ".");
            }
            rename(backups.get(0), target);
            // What we read of the dictionary lists this table's statistics under its other name.
            dictionary.forgetDetails();
        }
        found(ownOnly, Set.of(Role.NEW)).forEach(candidate -> ledger.withdraw(session, target, candidate));
        found(ownOnly, SCRATCH).forEach(this::drop);
    }

    /** Drops those of this run's objects that it has made. */
    public void dropOwn(Role... roles) {
        found(true, Set.of(roles)).forEach(this::drop);
    }

    /** The objects of any run, in any role. */
    public List<RelationName> all() {
        return found(false, EnumSet.allOf(Role.class));
    }

    public List<RelationName> all(Role role) {
        return found(false, Set.of(role));
    }

    /** Drops the tables that earlier runs kept beside the relation. Only a publication that has succeeded proves them unused. */
    public void dropUnused(Role... roles) {
        found(false, Set.of(roles)).stream()
                .filter(table -> !runOf(table).equals(run))
                .forEach(this::drop);
    }

    private static Role role(Matcher name) {
        return Role.valueOf(name.group(2).toUpperCase(Locale.ROOT));
    }

    private List<RelationName> found(boolean ownOnly, Set<Role> roles) {
        return Stream.of(ownsDatabase ? target.database() : scratch, scratch)
                .distinct()
                .flatMap(database -> foundIn(database, roles))
                .filter(object -> !ownOnly || isOwn(object))
                .toList();
    }

    private Stream<RelationName> foundIn(Name database, Set<Role> roles) {
        String prefix = prefix(database);
        return dictionary.objects(session, database, prefix).keySet().stream()
                .filter(name -> isWorkObject(name, prefix, roles))
                .map(name -> new RelationName(database, name));
    }

    private static boolean isWorkObject(Name name, String prefix, Set<Role> roles) {
        Matcher parts = NAME.matcher(name.text());
        return parts.matches() && parts.end(1) + MARK.length() == prefix.length() && roles.contains(role(parts));
    }

    private boolean isOwn(RelationName object) {
        return object.name().text().endsWith(run);
    }

    private String prefix(Name database) {
        return prefix(target, database);
    }

    /** Whether an object is a work object of a relation, in any role and any database. */
    public static boolean belongsTo(RelationName object, RelationName relation) {
        String prefix = prefix(relation, object.database());
        String name = object.name().text();
        return Strings.CI.startsWith(name, prefix)
                && name.substring(prefix.length()).matches("(?i)[a-z]+_[0-9a-f]{12}");
    }

    /** How the names of the work objects in a database start. Where the relation's name is cut short, or the database is another, a digest keeps it unique. */
    private static String prefix(RelationName target, Name database) {
        String name = target.name().text();
        if (name.length() < LONGEST_STEM && database.equals(target.database())) {
            return name + MARK;
        }
        byte[] wholeName = target.quoted().toLowerCase(Locale.ROOT).getBytes(UTF_8);
        String digest = "_" + UUID.nameUUIDFromBytes(wholeName).toString().substring(0, 8);
        return StringUtils.left(name, LONGEST_STEM - digest.length()) + digest + MARK;
    }
}
