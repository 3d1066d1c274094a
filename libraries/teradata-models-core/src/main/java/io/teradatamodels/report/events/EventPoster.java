package io.teradatamodels.report.events;

import io.teradatamodels.diagnostic.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Posts events in order, on a thread that no node waits for. */
final class EventPoster {
    /** How long the end of a run waits for its last events. An endpoint that has been silent for so long is not waited for at all. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Endpoint endpoint;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        Thread daemon = new Thread(task, "teradata-events");
        daemon.setDaemon(true);
        return daemon;
    });
    private final AtomicInteger undelivered = new AtomicInteger();
    /** Since when it has owed an answer. A request that ran out of time does not end that. */
    private volatile Optional<Instant> silentSince = Optional.empty();

    private volatile String reason = "it did not answer in time";

    EventPoster(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    void post(byte[] event) {
        undelivered.incrementAndGet();
        thread.execute(() -> {
            Instant start = Instant.now();
            silentSince = silentSince.or(() -> Optional.of(start));
            Optional<String> refusal = endpoint.post(event);
            refusal.ifPresentOrElse(words -> reason = words, undelivered::decrementAndGet);
            if (refusal.isEmpty() || Instant.now().isBefore(start.plus(PATIENCE))) {
                silentSince = Optional.empty();
            }
        });
    }

    /** Gives a sentence on the events that did not arrive, if any did not. */
    Optional<String> finish() {
        thread.shutdown();
        Instant now = Instant.now();
        Duration left = Duration.between(now, silentSince.orElse(now).plus(PATIENCE));
        try {
            thread.awaitTermination(left.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        thread.shutdownNow();
        int lost = undelivered.get();
        return lost == 0
                ? Optional.empty()
                : Optional.of(Words.count(lost, "event") + " did not reach " + endpoint + ": " + reason + ".");
    }
}
