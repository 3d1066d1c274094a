package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds positions in a text quickly. */
final class Lines {
    private final Position start;
    private final int[] starts;

    Lines(SourceText source) {
        String text = source.content();
        IntStream.Builder found = IntStream.builder().add(0);
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            found.add(at + 1);
        }
        this.start = source.start();
        this.starts = found.build().toArray();
    }

    Position position(int offset) {
        int found = Arrays.binarySearch(starts, offset);
        int line = found >= 0 ? found : -found - 2;
        return start.shift(line + 1, offset - starts[line] + 1);
    }
}
