package io.teradatamodels.spec;

import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The settings that nodes of every kind share.
 *
 * @param mode its transaction mode, in place of the target's
 * @param statistics the columns of each statistic to collect
 * @param workDatabase as the project writes it
 * @param testsFirst whether its tests may hold back its publication
 * @param fullRefresh what it does in place of following the run's flag
 */
public record NodeSettings(
        Optional<TransactionMode> mode,
        Optional<Value> queryBand,
        Optional<Duration> timeout,
        Optional<Name> eventTime,
        Ownership ownership,
        Contract contract,
        Hooks hooks,
        List<ExportFile> exports,
        List<List<Name>> statistics,
        Optional<String> workDatabase,
        boolean testsFirst,
        Optional<Boolean> fullRefresh,
        Renames renames) {
    public enum Contract {
        NONE,
        /** The query gives exactly the declared columns, and each value fits its declared type. */
        EXACT,
        /** Values are stored as an INSERT would store them, and columns that are left out take their defaults. */
        CONVERTING
    }

    /** With {@code continuesOnError}, the node's failure does not skip what depends on it. */
    public record Hooks(List<Hook> before, List<Hook> after, List<Hook> onError, boolean continuesOnError) {}

    public boolean isManaged() {
        return ownership instanceof Ownership.Managed;
    }

    public boolean hasContract() {
        return contract != Contract.NONE;
    }

    public NodeSettings withHooks(List<Hook> before, List<Hook> after, List<Hook> onError) {
        return new NodeSettings(
                mode,
                queryBand,
                timeout,
                eventTime,
                ownership,
                contract,
                new Hooks(before, after, onError, hooks.continuesOnError()),
                exports,
                statistics,
                workDatabase,
                testsFirst,
                fullRefresh,
                renames);
    }

    /** The SQL besides its own query that the node sends: its hooks, and the queries of its exports. */
    public List<Hook> sideStatements() {
        List<Hook> all = new ArrayList<>(hooks.before());
        all.addAll(hooks.after());
        all.addAll(hooks.onError());
        exports.forEach(file -> file.query().ifPresent(query -> all.add(new Hook(query, false))));
        return all;
    }

    /** Whether its columns fill those of its table in order, whatever their names. */
    public boolean fillsByPosition() {
        return ownership instanceof Ownership.Unmanaged unmanaged && unmanaged.byPosition();
    }
}
