package io.teradatamodels.maven;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapWatchTest {
    private static final long MEGABYTE = 1 << 20;

    private long heap;
    private int collections;

    @Test
    void collectsOnceForEachGrowthPastWhatCannotBeHandedBack() {
        heap = 100 * MEGABYTE;
        HeapWatch watch = new HeapWatch(() -> heap, () -> {
            collections++;
            heap = Math.min(heap, 600 * MEGABYTE);
        });

        assertThat(collectionsAt(watch, 500)).isZero();
        assertThat(collectionsAt(watch, 900)).isEqualTo(1);
        assertThat(collectionsAt(watch, 600)).isEqualTo(1);
        assertThat(collectionsAt(watch, 1200)).isEqualTo(2);
    }

    @Test
    void leavesAHeapThatWasLargeFromTheStart() {
        heap = 4000 * MEGABYTE;

        assertThat(collectionsAt(new HeapWatch(() -> heap, () -> collections++), 4000))
                .isZero();
    }

    private int collectionsAt(HeapWatch watch, long megabytes) {
        heap = megabytes * MEGABYTE;
        watch.check();
        watch.check();
        return collections;
    }
}
