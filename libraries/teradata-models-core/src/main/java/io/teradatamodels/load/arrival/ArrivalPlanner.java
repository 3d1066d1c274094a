package io.teradatamodels.load.arrival;

import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.FileSettings.Stamp;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.spec.RelationKind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Compares the files that are there with the log, and says which of them to read, in which order, and as what. */
public final class ArrivalPlanner {
    /** A fixed path has a new file each day, which could hold all of a shorter one by chance. */
    private static final int FEWEST_TELLING_ROWS = 10;

    private final TargetRelation target;
    private final NodeLedger ledger;
    private final LoadSpec load;
    private final LandingArea landing;
    private final LoadLog log;
    private final ResendResolver resends;
    private final Function<InputFile, Delivery> opener;
    private final LocalDate today;

    /** {@code opener} reads a file as though the log had no entry for it. */
    public ArrivalPlanner(
            LoadSpec load,
            TargetRelation target,
            NodeLedger ledger,
            LandingArea landing,
            LoadLog log,
            ResendResolver resends,
            Function<InputFile, Delivery> opener,
            LocalDate today) {
        this.load = load;
        this.target = target;
        this.ledger = ledger;
        this.landing = landing;
        this.log = log;
        this.resends = resends;
        this.opener = opener;
        this.today = today;
    }

    /** For a load that builds its table anew: all the files, unless this date's run has loaded just these with these settings. */
    public List<Delivery> forRebuild(List<InputFile> files, String settings) {
        List<LogEntry> entries = log.entries();
        List<String> logged = entries.stream()
                .filter(entry ->
                        entry.date().equals(today) && entry.progress().digest().equals(settings))
                .map(entry -> entry.identity() + entry.checksum())
                .sorted()
                .toList();
        List<String> found = files.stream()
                .map(file -> file.identity() + file.checksum())
                .sorted()
                .toList();
        boolean forced = target.refresh().isRequested()
                && target.settings().fullRefresh().orElse(true);
        if (!forced
                && found.equals(logged)
                && (entries.isEmpty() || entries.get(entries.size() - 1).date().equals(today))) {
            return List.of();
        }
        List<Delivery> deliveries = files.stream().map(opener).toList();
        new DuplicateFileGuard(target, load.landing(), log, resends).refuseTwins(deliveries);
        return deliveries;
    }

    /** For a load that changes its table in place: the files that the log knows, in its order, and then the new ones in theirs. */
    public List<Delivery> inPlace(List<InputFile> files) {
        Map<LogEntry, Delivery> known = new HashMap<>();
        List<Delivery> added = new ArrayList<>();
        for (InputFile file : files) {
            pending(file)
                    .ifPresent(delivery -> delivery.earlier()
                            .ifPresentOrElse(entry -> known.put(entry, delivery), () -> added.add(delivery)));
        }
        List<Delivery> all = new ArrayList<>(resends.inOrder(known, opener));
        all.addAll(added);
        if (load.action() == LoadSpec.Action.INSERT) {
            return new DuplicateFileGuard(target, load.landing(), log, resends).screen(all);
        }
        return all;
    }

    private Optional<Delivery> pending(InputFile file) {
        List<LogEntry> entries = log.entriesOf(file.name());
        Optional<LogEntry> stopped =
                entries.stream().filter(entry -> !entry.finished()).findFirst();
        if (stopped.isPresent()) {
            return Optional.of(resends.afterStop(opener.apply(file), stopped.get()));
        }
        List<LogEntry> notAgain =
                file.fixed() && load.landing().mayRepeat(file.identity()) ? stillThere(entries) : entries;
        if (notAgain.stream().anyMatch(entry -> entry.checksum().equals(file.checksum()))) {
            return Optional.empty();
        }
        Delivery delivery = opener.apply(file);
        if (entries.isEmpty()) {
            return Optional.of(delivery);
        }
        if (notAgain.stream().anyMatch(entry -> delivery.hasRowsOf(entry, load.action()))) {
            return Optional.empty();
        }
        LogEntry latest = entries.get(entries.size() - 1);
        if (!file.fixed()) {
            return Optional.of(resends.of(delivery, latest));
        }
        if (entries.stream().allMatch(entry -> entry.date().isBefore(today))) {
            return Optional.of(mendedLate(delivery, latest).orElse(delivery));
        }
        return Optional.of(resends.of(
                delivery,
                entries.stream()
                        .filter(entry -> entry.date().equals(today))
                        .findFirst()
                        .orElse(latest)));
    }

    /** With repeat_files, a fixed path may get the same content again. These are the entries whose own files may still be lying there, and so must not load twice. */
    private List<LogEntry> stillThere(List<LogEntry> entries) {
        if (entries.isEmpty()
                || entries.stream().anyMatch(entry -> !entry.lastDate().isBefore(today))) {
            return entries;
        }
        LogEntry latest = entries.get(entries.size() - 1);
        return landing.archived(latest).isPresent() ? List.of() : List.of(latest);
    }

    /**
     * Recognises an earlier day's file at a fixed path that was mended or has grown overnight, by its holding all the rows that were applied.
     * Where rows get each day's date, or may repeat, that proves nothing.
     */
    private Optional<Delivery> mendedLate(Delivery delivery, LogEntry latest) {
        boolean rowsRecur = load.landing().mayRepeat(delivery.file().identity())
                || load.file().stamped(Stamp.RUN_DATE).isPresent();
        boolean wasReplacing = ledger.recorded()
                .filter(entry -> entry.kind() == RelationKind.REPLACING_LOAD)
                .isPresent();
        long applied = latest.progress().applied();
        boolean telling = applied >= FEWEST_TELLING_ROWS
                || (applied > 0 && (latest.progress().rejected() > 0 || wasReplacing));
        if (load.action() != LoadSpec.Action.INSERT
                || rowsRecur
                || !telling
                || applied > delivery.summary().rows()) {
            return Optional.empty();
        }
        return resends.mended(delivery, latest).filter(resend -> switch (resends.kinship(resend, latest)) {
            case SURE -> true;
            case CHANCE -> false;
            case DOUBTFUL ->
                throw target.failure(
                        delivery.file().name() + " has all the good rows that it had on " + latest.date()
                                + ", in another order. Its rows look alike, so it may be a resend or a new file. Nothing was changed.",
                        "If it is a resend, run with -Dteradata.runDate=" + latest.date() + ". "
                                + delivery.file().adviceIfNew());
        });
    }
}
