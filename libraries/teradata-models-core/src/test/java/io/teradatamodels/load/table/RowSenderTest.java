package io.teradatamodels.load.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSenderTest {
    private final List<Object> sent = new ArrayList<>();

    private static RowSender.Rows numbers(int count) {
        return action -> IntStream.range(0, count).forEach(number -> action.accept(List.of(number)));
    }

    private static RowSender.Rows failingAfter(int count) {
        return action -> {
            numbers(count).accept(action);
            throw new IllegalArgumentException("reading");
        };
    }

    private void send(List<List<Object>> batch) {
        batch.forEach(sent::addAll);
    }

    @Test
    void sendsEachRowOnceAndInOrder() {
        assertThat(RowSender.whileReading(numbers(1000), 7, this::send)).isEqualTo(1000);
        assertThat(sent).isEqualTo(IntStream.range(0, 1000).boxed().toList());
    }

    @Test
    void finishesTheBatchOnItsWayWhenTheReadingFails() {
        assertThatThrownBy(() -> RowSender.whileReading(failingAfter(5), 2, this::send))
                .hasMessage("reading");
        assertThat(sent).containsExactly(0, 1, 2, 3);
    }

    @Test
    void throwsTheFailureOfTheEarlierRow() {
        for (RowSender.Rows rows : List.of(numbers(2), numbers(9), failingAfter(3))) {
            sent.clear();
            assertThatThrownBy(() -> RowSender.whileReading(rows, 2, batch -> {
                        send(batch);
                        throw new IllegalStateException("sending");
                    }))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessage("sending");
            assertThat(sent).containsExactly(0, 1);
        }
    }
}
