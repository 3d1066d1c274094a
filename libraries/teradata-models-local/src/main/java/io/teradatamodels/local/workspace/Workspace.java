package io.teradatamodels.local.workspace;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.local.database.LocalDatabase;
import io.teradatamodels.local.database.Locks;
import io.teradatamodels.local.database.Transaction;
import io.teradatamodels.local.dictionary.Dictionary;
import io.teradatamodels.local.dictionary.Listing;
import io.teradatamodels.local.dictionary.LoggedOn;
import io.teradatamodels.local.dictionary.Notes;
import io.teradatamodels.local.dictionary.QueryLog;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.SystemCalendar;
import io.teradatamodels.local.dictionary.SystemViews;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.local.foreign.ForeignTable;
import io.teradatamodels.local.translate.Surroundings;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Definition.CreateTable.Lifetime;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.sql.value.TimeSettings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A session's state, and its view of the database: what the statements of its requests work with. */
public final class Workspace {
    /** Every server has these databases. Here they hold only what a user has put in them. */
    private static final Set<Name> LIBRARIES = Set.of(new Name("SYSLIB"), new Name("TD_SYSFNLIB"));

    private static final String UNSPELLABLE = "\0";

    private final LocalDatabase database;
    private final Transaction transaction;
    private final Name user;
    private final LoggedOn logon;
    private final boolean limited;
    private final Map<String, Path> locations;
    private final Optional<OffsetDateTime> stoppedClock;
    private final SessionSettings settings = new SessionSettings();
    private final QueryBands queryBands = new QueryBands();
    private final SessionCatalog catalog = new SessionCatalog(this);
    private final TransactionMode mode;
    private final int number;

    /** Volatile tables live in a database of the session's own, which no SQL can name. */
    private final Name ownDatabase;

    private final Map<RelationName, StoredObject> volatileTables = new HashMap<>();

    private final Map<String, StoredTable> temporaries = new HashMap<>();

    private final List<Failure> requestWarnings = new ArrayList<>();

    private Name defaultDatabase;
    /** When the current request began. */
    private OffsetDateTime now = OffsetDateTime.now(ZoneOffset.UTC);

    public Workspace(LocalDatabase database, Logon logon) throws SQLException {
        this.database = database;
        this.transaction = new Transaction(database);
        this.mode = logon.mode();
        this.user = logon.user();
        this.limited = logon.limited();
        this.locations = logon.locations();
        this.stoppedClock = logon.now();
        this.defaultDatabase = user;
        this.number = database.nextSessionNumber();
        this.ownDatabase = new Name(UNSPELLABLE + number);
        this.logon = new LoggedOn(number, user, logon.defaultDatabase(), mode, clock());
        database.dictionary().sessions().put(number, this.logon);
    }

    public LocalDatabase database() {
        return database;
    }

    public Dictionary dictionary() {
        return database.dictionary();
    }

    public Transaction transaction() {
        return transaction;
    }

    public Name user() {
        return user;
    }

    public LoggedOn logon() {
        return logon;
    }

    /** Whether the user is held to the rights that have been granted. */
    public boolean limited() {
        return limited;
    }

    public Map<String, Path> locations() {
        return locations;
    }

    public SessionSettings settings() {
        return settings;
    }

    public QueryBands queryBands() {
        return queryBands;
    }

    public OffsetDateTime now() {
        return now;
    }

    public Name defaultDatabase() {
        return defaultDatabase;
    }

    public void useDatabase(Name name) {
        defaultDatabase = name;
    }

    /** Runs a routine's work in its own default database. */
    public <T> T inDatabase(Name name, SqlWork<T> work) throws SQLException {
        Name before = defaultDatabase;
        defaultDatabase = name;
        try {
            return work.run();
        } finally {
            defaultDatabase = before;
        }
    }

    /** Runs a trigger's work, which sees its transition tables as it would volatile ones. */
    public <T> T withTables(Map<Name, StoredTable> tables, SqlWork<T> work) throws SQLException {
        Map<RelationName, StoredObject> before = Map.copyOf(volatileTables);
        tables.forEach((name, table) -> volatileTables.put(
                volatileName(name), create(volatileName(name), StoredObject.Kind.TABLE, "", table, List.of())));
        try {
            return work.run();
        } finally {
            volatileTables.clear();
            volatileTables.putAll(before);
        }
    }

    public void close() throws SQLException {
        database.dictionary().sessions().remove(number);
        try {
            transaction.close();
        } finally {
            database.release();
        }
    }

    /** Reads the clock, and forgets the definitions that the last request saw. */
    public void startRequest() {
        transaction.startRequest();
        requestWarnings.clear();
        startStatement();
    }

    /** Does the same for a statement of a procedure, which stays cancelled if its call is. */
    public void startStatement() {
        now = clock();
        catalog.forget();
    }

    public void warnOfRequest(Failure warning) {
        requestWarnings.add(warning);
    }

    public List<Failure> requestWarnings() {
        return List.copyOf(requestWarnings);
    }

    private OffsetDateTime clock() {
        return stoppedClock.orElseGet(() -> OffsetDateTime.now(ZoneOffset.UTC));
    }

    public Catalog catalog() {
        return catalog;
    }

    public Surroundings surroundings() {
        return new SessionSurroundings(this);
    }

    public Analyzer analyzer() {
        return new Analyzer(catalog, defaultDatabase, mode);
    }

    /** Analyzes a statement and locks what it names, again if a definition changed while we waited. */
    public <T> Analysis<T> analyze(
            Supplier<Analysis<T>> work, Function<Analysis<T>, Map<RelationName, Locks.Mode>> locks)
            throws SQLException {
        while (true) {
            catalog.forget();
            Analysis<T> analysis = checked(work.get());
            Map<RelationName, Locks.Mode> wanted = locks.apply(analysis);
            transaction.lock(wanted);
            wanted.keySet().forEach(this::refuseIfLoading);
            if (catalog.isCurrent()) {
                for (RelationName name : analysis.relations()) {
                    materialize(name);
                }
                return analysis;
            }
        }
    }

    public static Map<RelationName, Locks.Mode> locks(Collection<RelationName> names, Locks.Mode mode) {
        return names.stream().collect(toMap(name -> name, name -> mode, Locks.Mode::stronger, HashMap::new));
    }

    public static <T> Analysis<T> checked(Analysis<T> analysis) {
        if (analysis.problems().isEmpty()) {
            return analysis;
        }
        Problem problem = analysis.problems().get(0);
        if (problem.kind() == Problem.Kind.UNSUPPORTED) {
            throw Failure.unsupported(problem.message());
        }
        String reason = (problem.message() + " " + problem.hint()).strip();
        // A server's views of DBC have more columns than ours, so it might have found this one.
        if ((problem.code() == ErrorCode.COLUMN_NOT_FOUND || problem.code() == ErrorCode.NO_SUCH_COLUMN)
                && analysis.relations().stream().anyMatch(name -> SystemViews.owns(name.database()))) {
            throw new Failure(
                    ErrorCode.NOT_SUPPORTED,
                    reason + " It is either a mistake or a column of DBC that is not supported locally.");
        }
        throw new Failure(problem.code(), reason);
    }

    private void refuseIfLoading(RelationName name) {
        if (find(name)
                .map(StoredObject::shape)
                .filter(table -> database.isLoadedByAnother(table, transaction))
                .isPresent()) {
            throw new Failure(ErrorCode.TABLE_IS_BEING_LOADED, "Operation not allowed: " + name + " is being Loaded.");
        }
    }

    /** A session gets its own instance of a global temporary table when it first names it, and reads a foreign table's files each time. */
    private void materialize(RelationName name) throws SQLException {
        StoredTable table = find(name).map(StoredObject::shape).orElse(null);
        if (table != null && table.lifetime() == Lifetime.GLOBAL_TEMPORARY) {
            createStorage(table);
        } else if (table != null && table.lifetime() == Lifetime.FOREIGN) {
            foreign(find(name).orElseThrow()).fill(table, transaction);
        }
    }

    ForeignTable foreign(StoredObject object) {
        return new ForeignTable(
                (Definition.CreateTable) database.dictionary().definition(object),
                !locations.isEmpty()
                        ? locations
                        : object.table().rules(StoredTable.Rule.Kind.FOLDER).stream()
                                .collect(toMap(folder -> folder.name().text(), folder -> Path.of(folder.text()))));
    }

    public void createStorage(StoredTable table) throws SQLException {
        boolean temporary = table.lifetime() != Lifetime.PERMANENT;
        String create = temporary ? "CREATE TEMPORARY TABLE IF NOT EXISTS" : "CREATE TABLE";
        String columns = table.columns().stream()
                .map(column -> column.storage() + " " + Storage.type(column.type()))
                .collect(joining(", "));
        transaction.writeLater("%s %s (%s)".formatted(create, table.storage(), columns));
        if (temporary && !table.preserveRows()) {
            temporaries.put(table.storage(), table);
        }
    }

    public void commit() throws SQLException {
        if (transaction.mark() > 0) {
            for (StoredTable table : List.copyOf(temporaries.values())) {
                createStorage(table);
                transaction.write("DELETE FROM " + table.storage());
            }
        }
        transaction.commit();
        queryBands.endTransaction();
    }

    public RelationName qualify(ObjectName name) {
        return name.qualified(defaultDatabase);
    }

    public static boolean isVolatile(RelationName name) {
        return name.database().text().startsWith(UNSPELLABLE);
    }

    public RelationName volatileName(Name name) {
        return new RelationName(ownDatabase, name);
    }

    public Optional<StoredObject> find(RelationName name) {
        return name.database().equals(ownDatabase)
                ? Optional.ofNullable(volatileTables.get(name))
                : database.dictionary().find(name);
    }

    /** Locks an object for a change to its definition, and fails if there is none. */
    public StoredObject require(ObjectName written) throws SQLException {
        return lock(resolve(written)).orElseThrow(() -> missing(written));
    }

    /** Finds an object without locking it, and fails if there is none. */
    public StoredObject read(ObjectName written) {
        RelationName name = resolve(written);
        if (isSystem(name.database())
                || (isLibrary(name.database()) && find(name).isEmpty())) {
            throw Failure.unsupported("Describing an object of " + name.database());
        }
        if (!hasDatabase(name.database())) {
            throw new Failure(ErrorCode.NO_SUCH_DATABASE, "Database '" + name.database() + "' does not exist.");
        }
        return find(name).orElseThrow(() -> missing(written));
    }

    /** A volatile table hides an object of the default database. */
    public RelationName resolve(ObjectName written) {
        RelationName own = volatileName(written.name().name());
        boolean mayBeOwn = written.database()
                .map(qualifier -> qualifier.name().equals(user))
                .orElse(true);
        return mayBeOwn && volatileTables.containsKey(own) ? own : qualify(written);
    }

    private static Failure missing(ObjectName written) {
        return new Failure(ErrorCode.NO_SUCH_OBJECT, "Object '" + written.text() + "' does not exist.");
    }

    /** A listing as a statement's result. */
    public StatementResult.Rows rows(Listing listing) throws SQLException {
        return new StatementResult.Rows(
                listing.columns().stream()
                        .map(column -> new Variable(0, column.name(), column.type(), Optional.empty()))
                        .map(variable -> new ResultColumn(variable, Optional.empty()))
                        .toList(),
                new StoredRows.OfDuckDb(transaction.query(listing.textQuery())));
    }

    public Optional<StoredObject> lock(RelationName name) throws SQLException {
        transaction.lock(Map.of(name, Locks.Mode.EXCLUSIVE));
        requireDatabase(name.database());
        return find(name);
    }

    /** Locks a name for a new object. */
    public void claim(RelationName name) throws SQLException {
        Optional<StoredObject> existing = lock(name);
        if (existing.isPresent()) {
            StoredObject.Kind kind = existing.get().kind();
            ErrorCode code = switch (kind) {
                case VIEW -> ErrorCode.VIEW_EXISTS;
                case MACRO -> ErrorCode.MACRO_EXISTS;
                case DATABASE, TABLE, FUNCTION, JOIN_INDEX, PROCEDURE, TRIGGER -> ErrorCode.TABLE_EXISTS;
            };
            String words =
                    StringUtils.capitalize(kind.name().toLowerCase(Locale.ROOT)).replace('_', ' ');
            throw new Failure(code, words + " '" + name.name() + "' already exists.");
        }
    }

    /** Whether it is one of the databases that are computed, and that the dictionary does not hold. */
    public static boolean isSystem(Name database) {
        return SystemViews.owns(database) || SystemCalendar.owns(database);
    }

    public static boolean isLibrary(Name database) {
        return LIBRARIES.contains(database);
    }

    public void requireDatabase(Name name) {
        if (isSystem(name)) {
            throw new Failure(
                    ErrorCode.NO_RIGHT_ON_DATABASE,
                    "The user does not have the right to change database " + name + ".");
        }
        if (!hasDatabase(name)) {
            throw new Failure(ErrorCode.NO_SUCH_DATABASE, "Database '" + name + "' does not exist.");
        }
    }

    public boolean hasDatabase(Name name) {
        return name.equals(ownDatabase)
                || name.equals(user)
                || database.dictionary().hasDatabase(name);
    }

    /** A new object, with the rights that its creator gets by creating it. */
    public StoredObject create(
            RelationName name,
            StoredObject.Kind kind,
            String text,
            @Nullable StoredTable table,
            List<Name> viewColumns) {
        Stream<String> codes = switch (kind) {
            case TABLE -> Stream.of("R", "I", "U", "D", "DT", "ST", "RF", "IX");
            case VIEW -> Stream.of("R", "I", "U", "D", "DV");
            case MACRO -> Stream.of("E", "DM");
            case FUNCTION -> Stream.of("EF", "DF");
            case PROCEDURE -> Stream.of("PE", "PD");
            case TRIGGER -> Stream.of("DG");
            case DATABASE, JOIN_INDEX -> Stream.empty();
        };
        List<Notes.Right> rights = codes.map(code -> new Notes.Right(user, code, new Name("All"), true))
                .toList();
        return new StoredObject(
                name,
                kind,
                text,
                defaultDatabase,
                mode,
                table,
                viewColumns,
                new Notes(user, now.toEpochSecond(), Map.of(), rights, List.of()));
    }

    public void put(StoredObject object) {
        change(object.name(), Optional.of(object));
    }

    public void change(RelationName name, Optional<StoredObject> object) {
        if (name.database().equals(ownDatabase)) {
            transaction.onCommit(() -> object.ifPresentOrElse(
                    table -> volatileTables.put(name, table), () -> volatileTables.remove(name)));
        } else {
            transaction.change(name, object);
        }
    }

    public TransactionMode mode() {
        return mode;
    }

    public TimeSettings timeSettings() {
        return settings.at(now);
    }

    /** Enters a request in the query log. */
    public void log(String sql, int errorCode) {
        database.dictionary()
                .queryLog()
                .add(new QueryLog.Entry(number, user, defaultDatabase, now, queryBands.text(), sql, errorCode));
    }

    /** The objects in a database. */
    public List<StoredObject> contents(Name owner) {
        requireDatabase(owner);
        return database.dictionary()
                .all()
                .filter(object -> object.name().database().equals(owner) && object.kind() != StoredObject.Kind.DATABASE)
                .toList();
    }
}
