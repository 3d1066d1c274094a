package io.teradatamodels.warehouse;

import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A target for the length of one command. Its sessions are pooled, so a thread logs on once. */
public final class Warehouse implements AutoCloseable {
    private final Target target;
    private final Connector connector;
    private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
    private final Set<Session> busy = ConcurrentHashMap.newKeySet();
    private final DataDictionary dictionary = new DataDictionary();
    private final Leases leases;
    private volatile @Nullable RequestFailure refusedLogon;

    public Warehouse(Target target, Connector connector, String runId) {
        this.target = target;
        this.connector = connector;
        this.leases = new Leases(target, runId);
    }

    public DataDictionary dictionary() {
        return dictionary;
    }

    public Leases leases() {
        return leases;
    }

    /** Lends a session to work that belongs to no node. */
    public <T> T with(Consumer<String> log, Function<Session, T> work) {
        return with("", Optional.empty(), log, work);
    }

    /** Lends a session whose query band is the node's, and no earlier node's. {@code log} gets every request. */
    public <T> T with(String node, Optional<Value> band, Consumer<String> log, Function<Session, T> work) {
        String wanted = QueryBand.DEFAULT
                .with(target.settings().get("query_band"), node)
                .with(band, node)
                .text();
        Session session = Optional.ofNullable(idle.poll()).orElseGet(this::logOn);
        busy.add(session);
        try {
            session.prepare(wanted, log);
            return work.apply(session);
        } finally {
            busy.remove(session);
            if (session.reusable()) {
                idle.push(session);
            } else {
                session.close();
            }
        }
    }

    /** Aborts the requests that are running. */
    public void cancel() {
        busy.forEach(Session::cancel);
    }

    @Override
    public void close() {
        idle.forEach(Session::close);
        idle.clear();
    }

    private Session logOn() {
        RequestFailure refused = refusedLogon;
        if (refused != null) {
            throw refused;
        }
        try {
            return new Session(
                    connector.connect(),
                    target.settings().get("request_timeout").map(Value::count).orElse(0));
        } catch (SQLException failure) {
            RequestFailure logon = RequestFailure.ofLogon(target, failure);
            // Trying a refused password for every node would lock the user out.
            refusedLogon = logon.outcomeUnknown() ? null : logon;
            throw logon;
        }
    }
}
