package io.teradatamodels.files;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A file's rows in about as much memory as the file takes. Only so many bytes are kept, and the JVM drops any rather than run out of memory. */
final class KeptRows {

    private static final int BLOCK_CHARACTERS = 1 << 16;

    /** Some rows. For each, {@code layout} has its line and then the length of each field in {@code text}, or -1 for a null. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Block(String text, int[] layout) {}

    private final int width;
    private final long mostBytes;
    private final List<SoftReference<Block>> blocks = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int[] layout = new int[0];
    private int filled;
    private long bytes;
    private int lastLine;

    KeptRows(int width, long mostBytes) {
        this.width = width;
        this.mostBytes = mostBytes;
    }

    /** The line of the last row that was added, whether or not it was kept. */
    int lastLine() {
        return lastLine;
    }

    void add(List<@Nullable String> fields, int line) {
        lastLine = line;
        if (bytes >= mostBytes) {
            return;
        }
        if (filled + 1 + width > layout.length) {
            layout = Arrays.copyOf(layout, 2 * (filled + 1 + width));
        }
        layout[filled++] = line;
        for (int i = 0; i < width; i++) {
            String field = fields.get(i);
            layout[filled++] = field == null ? -1 : field.length();
            text.append(field == null ? "" : field);
        }
        if (text.length() + filled > BLOCK_CHARACTERS) {
            flush();
        }
    }

    /** Must follow the last row. */
    void flush() {
        bytes += text.length() + (long) Integer.BYTES * filled;
        blocks.add(new SoftReference<>(new Block(text.toString(), Arrays.copyOf(layout, filled))));
        text.setLength(0);
        filled = 0;
    }

    /** Gives the rows up to the first that is no longer here, and returns the line of the last that it gave, or 0. */
    int replay(ObjIntConsumer<List<@Nullable String>> action) {
        int line = 0;
        for (SoftReference<Block> reference : blocks) {
            Block block = reference.get();
            if (block == null) {
                break;
            }
            line = Math.max(line, replay(block, action));
        }
        return line;
    }

    private int replay(Block block, ObjIntConsumer<List<@Nullable String>> action) {
        int line = 0;
        int start = 0;
        for (int row = 0; row < block.layout().length; row += 1 + width) {
            line = block.layout()[row];
            List<@Nullable String> fields = new ArrayList<>(width);
            for (int i = 1; i <= width; i++) {
                int length = block.layout()[row + i];
                fields.add(length < 0 ? null : block.text().substring(start, start + length));
                start += Math.max(0, length);
            }
            action.accept(fields, line);
        }
        return line;
    }
}
