package io.teradatamodels.materialize.job;

import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/**
 * The appends to one table, as the ledger keeps them, with semicolons between. One whose run has not finished is {@code date:vars:hook,hook}.
 * The size of each date's last append is {@code date:vars=rows}, and {@code ..date} says up to which date those no longer had room.
 */
public record OpenAppends(List<Append> appends, List<Size> sizes, Optional<LocalDate> forgotten) {
    /** Stands for the size of an append that there was no room to keep. */
    public static final long FORGOTTEN_SIZE = Long.MAX_VALUE;

    private static final String FORGOTTEN = "..";

    /** {@code vars} is a digest of the vars that shaped its rows, and {@code hooks} has one for each post-hook that has run. */
    record Append(LocalDate date, String vars, Set<String> hooks) {}

    /** How many rows the query gave in the last build for a date and some vars that had any. */
    record Size(LocalDate date, String vars, long rows) {
        boolean isFor(LocalDate otherDate, String otherVars) {
            return date.equals(otherDate) && vars.equals(otherVars);
        }
    }

    static OpenAppends parse(String text) {
        List<Append> appends = new ArrayList<>();
        List<Size> sizes = new ArrayList<>();
        Optional<LocalDate> forgotten = Optional.empty();
        for (String item : StringUtils.split(text, ';')) {
            String[] parts = item.split("[:=]", -1);
            if (item.startsWith(FORGOTTEN)) {
                forgotten = Optional.of(LocalDate.parse(item.substring(FORGOTTEN.length())));
            } else if (item.contains("=")) {
                sizes.add(new Size(LocalDate.parse(parts[0]), parts[1], Long.parseLong(parts[2])));
            } else {
                appends.add(new Append(
                        LocalDate.parse(parts[0]), parts[1], new TreeSet<>(List.of(StringUtils.split(parts[2], ',')))));
            }
        }
        return new OpenAppends(appends, sizes, forgotten);
    }

    /**
     * Notes that the appends for a date belong to a run that has finished, so that a later build for that date runs its query again.
     *
     * @param covered chooses the entries that the run answers for
     */
    public static void settle(Ledger ledger, Session session, LocalDate date, Predicate<LedgerEntry> covered) {
        List<String> request = ledger.all().stream()
                .filter(entry -> isOpen(entry, date) && covered.test(entry))
                .map(entry ->
                        ledger.amend(entry, parse(entry.batches()).without(date).text()))
                .toList();
        if (!request.isEmpty()) {
            session.execute(request);
        }
    }

    /** Whether an unfinished run has appended some rows for a date, so that its retry does not read the model's inputs again. */
    public static boolean hasRowsOf(LedgerEntry entry, LocalDate date) {
        if (!isOpen(entry, date)) {
            return false;
        }
        OpenAppends all = parse(entry.batches());
        String vars = all.on(date).orElseThrow().vars();
        return all.sizes().stream().anyMatch(size -> size.isFor(date, vars));
    }

    /** The one of a relation's entries that has an open append for a date, as it will be once a hook has run. */
    public static Optional<LedgerEntry> afterHook(List<LedgerEntry> entries, LocalDate date, String hook) {
        return entries.stream()
                .filter(entry -> isOpen(entry, date))
                .findFirst()
                .map(entry -> entry.holding(
                        parse(entry.batches()).afterHook(date, hook).text()));
    }

    private OpenAppends afterHook(LocalDate date, String hook) {
        Append append = on(date).orElseThrow();
        Set<String> hooks = new TreeSet<>(append.hooks());
        hooks.add(hook);
        return with(new Append(date, append.vars(), hooks));
    }

    private static boolean isOpen(LedgerEntry entry, LocalDate date) {
        return entry.kind() == RelationKind.APPEND
                && parse(entry.batches()).on(date).isPresent();
    }

    Optional<Append> on(LocalDate date) {
        return appends.stream().filter(append -> append.date().equals(date)).findFirst();
    }

    /** Nothing if no rows were appended for that date and those vars. Where that is forgotten, it may have been any number. */
    Optional<Long> size(LocalDate date, String vars) {
        return sizes.stream()
                .filter(size -> size.isFor(date, vars))
                .map(Size::rows)
                .findFirst()
                .or(() -> forgotten.filter(last -> !date.isAfter(last)).map(any -> FORGOTTEN_SIZE));
    }

    OpenAppends with(Append latest) {
        List<Append> all = new ArrayList<>(without(latest.date()).appends());
        all.add(latest);
        return new OpenAppends(all, sizes, forgotten);
    }

    OpenAppends with(Size latest) {
        List<Size> all = new ArrayList<>(sizes);
        all.removeIf(size -> size.isFor(latest.date(), latest.vars()));
        all.add(latest);
        all.sort(Comparator.comparing(Size::date));
        return new OpenAppends(appends, all, forgotten);
    }

    private OpenAppends without(LocalDate date) {
        return new OpenAppends(
                appends.stream().filter(append -> !append.date().equals(date)).toList(), sizes, forgotten);
    }

    /** As the ledger stores it. If it is too long, the earliest sizes are left out, and then, as after months of failed runs, the oldest appends. */
    String text() {
        List<String> items = new ArrayList<>();
        forgotten.ifPresent(last -> items.add(FORGOTTEN + last));
        sizes.forEach(size -> items.add(size.date() + ":" + size.vars() + "=" + size.rows()));
        appends.forEach(
                append -> items.add(append.date() + ":" + append.vars() + ":" + String.join(",", append.hooks())));
        String text = String.join(";", items);
        if (text.length() <= Ledger.LONGEST_BATCHES) {
            return text;
        }
        if (sizes.isEmpty()) {
            return new OpenAppends(appends.subList(1, appends.size()), sizes, forgotten).text();
        }
        LocalDate earliest = sizes.get(0).date();
        LocalDate last = forgotten.filter(earliest::isBefore).orElse(earliest);
        return new OpenAppends(appends, sizes.subList(1, sizes.size()), Optional.of(last)).text();
    }
}
