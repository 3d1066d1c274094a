package io.teradatamodels.warehouse;

import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.TransactionMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/** A target for the length of one command. Its sessions are pooled, so a thread logs on once. */
public final class Warehouse implements AutoCloseable {

    private static final long REPEAT_CANCEL_MILLISECONDS = 500;
    private static final Duration LONGEST_SLOT_WAIT = Duration.ofHours(1);

    private final Target target;
    private final SessionOpener opener;
    private final QueryBand band;
    private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
    private final Set<Session> busy = ConcurrentHashMap.newKeySet();
    private final Set<Session> kept = ConcurrentHashMap.newKeySet();
    private final DataDictionary dictionary = new DataDictionary();
    private final Leases leases;
    private final Ledger ledger;
    private final BuildRecords buildRecords;
    private final UserWrites userWrites;
    private final Semaphore utilityJobs;
    private final AtomicBoolean cancelled = new AtomicBoolean();
    private volatile ReadOnlyRelations readOnly = ReadOnlyRelations.NONE;
    private Runnable afterLogoff = () -> {};

    public Warehouse(Target target, Connector connector, String runId) {
        this(target, any -> connector, runId, QueryBand.DEFAULT);
    }

    /** Every session's band starts with {@code band}. */
    public Warehouse(Target target, Function<Target, Connector> connectors, String runId, QueryBand band) {
        this.band = band;
        this.target = target;
        this.opener = new SessionOpener(target, connectors, cancelled::get);
        this.leases = new Leases(target, runId);
        this.ledger = new Ledger(target);
        this.buildRecords = new BuildRecords(target, dictionary);
        this.userWrites = new UserWrites(this);
        this.utilityJobs = new Semaphore(
                Math.max(
                        1,
                        target.settings().get("utility_jobs").map(Value::count).orElse(2)),
                true);
    }

    public Target target() {
        return target;
    }

    public DataDictionary dictionary() {
        return dictionary;
    }

    public Ledger ledger() {
        return ledger;
    }

    public BuildRecords buildRecords() {
        return buildRecords;
    }

    public ReadOnlyRelations readOnly() {
        return readOnly;
    }

    /** From now on, no session that is lent admits a user's SQL that would write to these. */
    public void keepReadOnly(ReadOnlyRelations relations) {
        readOnly = relations;
    }

    public Leases leases() {
        return leases;
    }

    /** Lends a session to work that belongs to no node. */
    public <T> T with(Consumer<String> log, Function<Session, T> work) {
        return with("", target.mode(), Optional.empty(), log, work);
    }

    /** Lends a session whose query band is the node's, and no earlier node's. {@code log} gets every request. */
    public <T> T with(
            String node, TransactionMode mode, Optional<Value> band, Consumer<String> log, Function<Session, T> work) {
        Session session = opener.reuseOrOpen(() -> takeIdle(mode), Connector.Use.SQL, mode);
        return lend(session, band(node, band), log, work);
    }

    /** Does work that a cancel does not stop on a session in some mode: the given one, if it is in that mode. */
    public void inMode(Session session, TransactionMode mode, Consumer<Session> work) {
        if (session.mode() == mode) {
            session.despiteCancel(() -> work.accept(session));
            return;
        }
        with("", mode, Optional.empty(), session.log(), other -> {
            other.despiteCancel(() -> work.accept(other));
            return other;
        });
    }

    /** Keeps a session that is lent from all other work, and logged on until the command ends, so that its leases last as long. */
    public void keepLoggedOn(Session session) {
        kept.add(session);
    }

    /** Does what a DBA would. On a local target whose user is limited, that takes a logon of its own. */
    public <T> T asOwner(Session user, Function<Session, T> work) {
        if (!target.local() || target.settings().get("user").isEmpty()) {
            return work.apply(user);
        }
        Session owner = opener.open(Connector.Use.OWNER, user.mode());
        owner.retire();
        return lend(owner, user.band(), user.log(), work);
    }

    private synchronized Optional<Session> takeIdle(TransactionMode mode) {
        Optional<Session> found =
                idle.stream().filter(session -> session.mode() == mode).findFirst();
        found.ifPresent(idle::remove);
        return found;
    }

    /** Lends a FastLoad or FastExport logon, once this run and the server both have a slot for it. It works for the node that {@code owner} does. */
    public <T> T withUtility(Connector.Use use, Session owner, Function<Session, T> work) {
        utilityJobs.acquireUninterruptibly();
        try {
            Instant start = Instant.now();
            for (long pause = 100; ; pause = Math.min(2 * pause, 30_000)) {
                try {
                    owner.stopIfCancelled();
                    Session session = opener.open(use, owner.mode());
                    session.retire();
                    return lend(
                            session,
                            owner.band(),
                            owner.log(),
                            utility -> utility.boundLike(owner, () -> work.apply(utility)));
                } catch (RequestFailure failure) {
                    if (!failure.is(ErrorCode.TOO_MANY_LOAD_JOBS)
                            || Instant.now().isAfter(start.plus(LONGEST_SLOT_WAIT))
                            || !Session.pause(Duration.ofMillis(pause))) {
                        throw failure;
                    }
                }
            }
        } finally {
            utilityJobs.release();
        }
    }

    private String band(String node, Optional<Value> own) {
        return band.with(target.settings().get("query_band"), node)
                .with(own, node)
                .text();
    }

    private <T> T lend(Session session, String band, Consumer<String> log, Function<Session, T> work) {
        busy.add(session);
        try {
            session.beforeUserSql(userWrites::before);
            session.prepare(band, log, readOnly);
            T result = work.apply(session);
            session.requireNoTransactionLeftOpen();
            return result;
        } finally {
            busy.remove(session);
            if (!kept.contains(session)) {
                takeBack(session);
            }
        }
    }

    private void takeBack(Session session) {
        if (session.reusable()) {
            idle.push(session);
        } else {
            session.close();
        }
    }

    /** Aborts the requests that are running, and refuses all later ones but those of {@link Session#despiteCancel}. */
    public void cancel() {
        cancelled.set(true);
        // A driver drops a cancel that comes just before its request, so it is repeated until no request is left.
        if (abortRequests()) {
            CompletableFuture.delayedExecutor(REPEAT_CANCEL_MILLISECONDS, TimeUnit.MILLISECONDS)
                    .execute(this::cancel);
        }
    }

    private boolean abortRequests() {
        boolean any = false;
        for (Session session : busy) {
            any |= session.abortRequest();
        }
        return any;
    }

    /** Has something done once its sessions have logged off. */
    public void whenClosed(Runnable action) {
        afterLogoff = action;
    }

    @Override
    public void close() {
        idle.forEach(Session::close);
        idle.clear();
        kept.forEach(Session::close);
        kept.clear();
        afterLogoff.run();
    }
}
