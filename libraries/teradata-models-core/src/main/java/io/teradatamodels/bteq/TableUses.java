package io.teradatamodels.bteq;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a script does to each permanent table and view that it names. */
public final class TableUses {
    public enum Use {
        READS,
        /** Needs it to be there, as a GRANT, a CALL or a view's definition does. */
        NAMES,
        INSERTS,
        /** Updates or deletes rows. */
        CHANGES,
        CREATES,
        ALTERS,
        DROPS
    }

    private static final Set<Use> WRITING = EnumSet.range(Use.INSERTS, Use.DROPS);
    private static final Pattern SYSTEM_DATABASE = Pattern.compile("dbc|sys_calendar|sysspatial|td_sysfnlib|syslib");

    private final Map<RelationName, Set<Use>> uses = new LinkedHashMap<>();
    private final Map<RelationName, Position> firstWrites = new HashMap<>();
    private final Map<RelationName, Position> firstUses = new HashMap<>();
    private final Map<RelationName, Set<RelationName>> inputs = new HashMap<>();
    private final Set<RelationName> views = new HashSet<>();
    private final Set<RelationName> droppedAtEnd = new HashSet<>();
    private final Set<RelationName> emptied = new HashSet<>();
    private final Set<RelationName> leftEmpty = new HashSet<>();
    private final Set<Name> volatiles = new HashSet<>();
    private final List<Map.Entry<Position, Access>> rights = new ArrayList<>();

    TableUses(List<Instruction> instructions) {
        boolean onMainPath = true;
        for (Instruction instruction : instructions) {
            onMainPath &= !(instruction instanceof Instruction.Quit);
            if (instruction.unconditional() instanceof Instruction.Send send) {
                add(send.request(), onMainPath && instruction instanceof Instruction.Send);
            }
        }
    }

    /** All that it names, in the order of the script. */
    public Set<RelationName> relations() {
        return Collections.unmodifiableSet(uses.keySet());
    }

    public boolean has(RelationName relation, Use use) {
        return of(relation).contains(use);
    }

    public boolean writes(RelationName relation) {
        return !Collections.disjoint(of(relation), WRITING);
    }

    /** Whether it only adds rows, so that its order among others that do so does not matter. */
    public boolean onlyInserts(RelationName relation) {
        return has(relation, Use.INSERTS) && EnumSet.of(Use.INSERTS, Use.NAMES).containsAll(of(relation));
    }

    /** Whether it creates the relation and puts no rows into it. */
    public boolean onlyDefines(RelationName relation) {
        return has(relation, Use.CREATES) && !has(relation, Use.INSERTS) && !has(relation, Use.CHANGES);
    }

    /** Whether it deletes all the rows of a table, or drops it. */
    public boolean empties(RelationName relation) {
        return emptied.contains(relation) && !definesView(relation);
    }

    /** Whether it empties a table and then adds no row. */
    public boolean leavesEmpty(RelationName relation) {
        return empties(relation) && leftEmpty.contains(relation);
    }

    public boolean changesRows(RelationName relation) {
        return has(relation, Use.INSERTS) || has(relation, Use.CHANGES);
    }

    /** Whether it adds rows to a table and takes none out, so that a second run adds them again. */
    public boolean onlyGrows(RelationName relation) {
        return has(relation, Use.INSERTS) && !has(relation, Use.CHANGES) && !has(relation, Use.DROPS);
    }

    public List<RelationName> written() {
        return uses.keySet().stream().filter(this::writes).toList();
    }

    /** Those that it writes, and that are still there when it ends. */
    public List<RelationName> lasting() {
        return written().stream()
                .filter(relation -> !droppedAtEnd.contains(relation)
                        && !EnumSet.of(Use.DROPS, Use.NAMES, Use.READS).containsAll(of(relation)))
                .toList();
    }

    public boolean definesView(RelationName relation) {
        return views.contains(relation);
    }

    /** What the statements that write a relation read, directly or through other tables that the script writes. */
    public Set<RelationName> inputs(RelationName relation) {
        Set<RelationName> found = new LinkedHashSet<>();
        for (Deque<RelationName> pending = new ArrayDeque<>(List.of(relation)); !pending.isEmpty(); ) {
            inputs.getOrDefault(pending.remove(), Set.of()).stream()
                    .filter(found::add)
                    .forEach(pending::add);
        }
        found.retainAll(uses.keySet());
        found.remove(relation);
        return found;
    }

    /** Where it first writes a relation, or else first names it. */
    public Position position(RelationName relation) {
        return firstWrites.getOrDefault(relation, requireNonNull(firstUses.get(relation)));
    }

    /** The rights that it needs, each with the place that asks for it. */
    public List<Map.Entry<Position, Access>> rights() {
        return Collections.unmodifiableList(rights);
    }

    private Set<Use> of(RelationName relation) {
        return uses.getOrDefault(relation, Set.of());
    }

    /** The tables that a statement selects from or copies, leaving out the queries of a WITH. */
    static List<ObjectName> read(Statement statement) {
        Set<Name> common = statement.findAll(Query.CommonTable.class).stream()
                .map(table -> table.name().name())
                .collect(toCollection(HashSet::new));
        statement.findAll(Definition.CreateView.class).stream()
                .filter(Definition.CreateView::recursive)
                .forEach(view -> common.add(view.name().name().name()));
        return Stream.concat(
                        statement.findAll(TableReference.Table.class).stream().map(TableReference.Table::name),
                        statement.findAll(Definition.TableSource.class).stream()
                                .flatMap(source -> source.table().stream()))
                .filter(name -> name.database().isPresent()
                        || !common.contains(name.name().name()))
                .toList();
    }

    private void add(ScriptRequest request, boolean alwaysRuns) {
        if (request.statements().isEmpty()) {
            addByTokens(request);
        }
        for (Statement outer : request.statements()) {
            Statement statement = outer instanceof Statement.Locking locking
                    ? locking.statement().orElse(outer)
                    : outer;
            new StatementUses(request, request.position(outer.span().start()), alwaysRuns).add(statement);
        }
    }

    /** SQL that the parser cannot read still takes its place in the run. */
    private void addByTokens(ScriptRequest request) {
        List<Token> tokens = Lexer.tokenize(request.sql());
        boolean mayWrite = !Reads.only(request.sql());
        for (int i = 1; i < tokens.size() - 1; i++) {
            String before = tokens.get(i - 1).keyword();
            Token token = tokens.get(i);
            boolean written = mayWrite
                    && (before.equals("INTO")
                            || (i == 1 && before.matches("UPDATE|UPD"))
                            || (i == 2 && before.equals("FROM")));
            if ((written || before.matches("FROM|JOIN"))
                    && (token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.QUOTED_NAME)) {
                boolean qualified = tokens.get(i + 1).is(".");
                RelationName relation = qualified
                        ? RelationName.of(token.text(), tokens.get(i + 2).text())
                        : new RelationName(request.database(), new Name(token.text()));
                if (qualified || !volatiles.contains(relation.name())) {
                    note(
                            relation,
                            written ? Use.CHANGES : Use.NAMES,
                            request.position(token.span().start()));
                }
            }
        }
    }

    private void note(RelationName relation, Use use, Position position) {
        if (!isPermanent(relation)) {
            return;
        }
        uses.computeIfAbsent(relation, absent -> EnumSet.noneOf(Use.class)).add(use);
        firstUses.putIfAbsent(relation, position);
        if (WRITING.contains(use)) {
            firstWrites.putIfAbsent(relation, position);
        }
    }

    private static boolean isPermanent(RelationName relation) {
        String database = relation.database().key();
        return !database.isEmpty() && !SYSTEM_DATABASE.matcher(database).matches();
    }

    /** Notes the uses of one statement. */
    private final class StatementUses {
        private final ScriptRequest request;
        private final Position position;
        private final boolean alwaysRuns;

        StatementUses(ScriptRequest request, Position position, boolean alwaysRuns) {
            this.request = request;
            this.position = position;
            this.alwaysRuns = alwaysRuns;
        }

        void add(Statement statement) {
            List<RelationName> read =
                    read(statement).stream().map(this::resolve).toList();
            boolean runsNoQuery = statement instanceof Definition.CreateView
                    || statement instanceof Definition.CreateMacro
                    || statement instanceof Statement.Explain;
            read.forEach(relation -> note(relation, runsNoQuery ? Use.NAMES : Use.READS, position));
            if (statement instanceof Modification change) {
                boolean inserts =
                        change instanceof Modification.InsertValues || change instanceof Modification.InsertSelect;
                write(Access.target(change), inserts ? Use.INSERTS : Use.CHANGES, read);
                if (change instanceof Modification.Delete delete
                        && delete.where().isEmpty()) {
                    empty(Access.target(change));
                }
            } else if (statement instanceof Definition definition) {
                define(definition, read);
            } else if (statement instanceof Statement.Execute execute) {
                note(resolve(execute.macro()), Use.NAMES, position);
            } else if (statement instanceof Statement.Call call) {
                note(resolve(call.procedure()), Use.NAMES, position);
            }
            for (Access access : Access.of(statement, request.database())) {
                boolean isVolatile = volatiles.contains(access.object().name())
                        && access.object().database().equals(request.database());
                // The rights on a volatile table are its session's, also on one that is dropped in case it is left
                // over.
                if (isPermanent(access.object()) && !isVolatile) {
                    rights.add(Map.entry(position, access));
                }
            }
        }

        private void define(Definition statement, List<RelationName> read) {
            if (statement instanceof Definition.CreateTable create) {
                if (create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE) {
                    volatiles.add(create.name().name().name());
                }
                write(create.name(), Use.CREATES, read);
                if (create.source().filter(Definition.TableSource::withData).isPresent()) {
                    write(create.name(), Use.INSERTS, read);
                }
            } else if (statement instanceof Definition.CreateView view) {
                write(view.name(), Use.CREATES, read);
                views.add(resolve(view.name()));
            } else if (statement instanceof Definition.Drop drop && isRelation(drop.kind())) {
                drop(drop.name());
            } else if (statement instanceof Definition.Rename rename && isRelation(rename.kind())) {
                drop(rename.from());
                write(rename.to(), Use.CREATES, List.of(resolve(rename.from())));
                write(rename.to(), Use.INSERTS, List.of());
            } else if (statement instanceof Definition.AlterTable alter) {
                write(alter.name(), Use.ALTERS, read);
            } else if (statement instanceof Definition.Statistics statistics) {
                note(resolve(statistics.table()), Use.NAMES, position);
            } else if (statement instanceof Definition.CreateIndex index) {
                note(resolve(index.table()), Use.NAMES, position);
            } else if (statement instanceof Definition.CreateTrigger trigger) {
                note(resolve(trigger.table()), Use.NAMES, position);
                trigger.actions().stream()
                        .flatMap(action -> action.findAll(Modification.class).stream())
                        .forEach(change -> note(resolve(Access.target(change)), Use.NAMES, position));
            } else if (statement instanceof Definition.Grant grant) {
                grant.object()
                        .filter(name -> name.database().isPresent())
                        .ifPresent(name -> note(resolve(name), Use.NAMES, position));
            }
        }

        private void write(ObjectName name, Use use, List<RelationName> read) {
            RelationName relation = resolve(name);
            note(relation, use, position);
            inputs.computeIfAbsent(relation, absent -> new LinkedHashSet<>()).addAll(read);
            droppedAtEnd.remove(relation);
            if (use == Use.INSERTS || use == Use.CHANGES) {
                leftEmpty.remove(relation);
            }
        }

        private void empty(ObjectName name) {
            emptied.add(resolve(name));
            leftEmpty.add(resolve(name));
        }

        private void drop(ObjectName name) {
            note(resolve(name), Use.DROPS, position);
            empty(name);
            if (alwaysRuns) {
                droppedAtEnd.add(resolve(name));
            }
        }

        /** A volatile table is in no database. */
        private RelationName resolve(ObjectName name) {
            boolean isVolatile =
                    name.database().isEmpty() && volatiles.contains(name.name().name());
            return name.qualified(isVolatile ? new Name("") : request.database());
        }

        private static boolean isRelation(Definition.ObjectKind kind) {
            return kind == Definition.ObjectKind.TABLE || kind == Definition.ObjectKind.VIEW;
        }
    }
}
