package io.teradatamodels.local.dictionary;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The views of DBC, computed from the dictionary whenever they are read. */
public final class SystemViews {
    private static final Name DBC = new Name("DBC");
    private static final Map<Name, SystemView<?>> VIEWS = byName();

    private SystemViews() {}

    public static boolean owns(Name database) {
        return database.equals(DBC);
    }

    public static Catalog.Entry describe(RelationName name) {
        SystemView<?> view = VIEWS.get(name.name());
        return view == null
                ? Catalog.Absent.UNSUPPORTED
                : new Catalog.Table(name, view.layout().columns(), true);
    }

    /** A view's rows, perhaps less some that cannot meet a condition. */
    public static Listing list(
            Plan.Scan scan, Optional<Scalar> condition, Dictionary dictionary, ToLongFunction<StoredTable> rowCount) {
        return requireNonNull(VIEWS.get(scan.table().name()))
                .list(new SystemView.Source(dictionary, new RowFilter(scan, condition), rowCount));
    }

    /** On a server, a name that ends in X shows only what the user has a right to. Here it shows all. */
    private static Map<Name, SystemView<?>> byName() {
        Map<Name, SystemView<?>> views = new HashMap<>();
        Stream.of(ObjectViews.all(), SiteViews.all(), SpaceViews.all())
                .flatMap(Function.identity())
                .forEach(view -> {
                    for (SystemView<?> form : List.of(view.older(), view)) {
                        views.put(new Name(form.name()), form);
                        views.put(new Name(form.name() + "X"), form);
                    }
                });
        // These have no older name without the V: the view of statistics is newer than those names, and the log and the
        // errors are tables.
        Stream.of("Stats", "StatsX", "DBQLogTblX", "ErrorMsgsX").map(Name::new).forEach(views::remove);
        return Map.copyOf(views);
    }
}
