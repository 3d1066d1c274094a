package io.teradatamodels.artifact;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksumsTest {
    private static final List<String> PARTS = List.of("a", "\r", "\n", "\r\n", "é", "\uD83D\uDE00");

    /** Stored states hold these digests. Files are read in blocks, which may end anywhere. */
    @Test
    void digestsLinesWhateverEndsThem(@TempDir Path folder) throws IOException {
        Random random = new Random(22);
        for (int i = 0; i < 100; i++) {
            String text = random.ints(i % 4 == 0 ? 120_000 : random.nextInt(4), 0, PARTS.size())
                    .mapToObj(PARTS::get)
                    .collect(joining());
            boolean marked = random.nextBoolean();
            Charset encoding = i % 3 == 0 ? UTF_16LE : UTF_8;
            Path file = Files.writeString(folder.resolve("seed.csv"), marked ? "\uFEFF" + text : text, encoding);
            String lines = text.isEmpty() && marked
                    ? "\n"
                    : text.lines().map(line -> line + "\n").collect(joining());
            assertThat(Checksums.ofLines(file, encoding)).isEqualTo(Checksums.of(lines));
        }
    }
}
