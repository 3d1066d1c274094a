package io.teradatamodels.template;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MatchesTest {
    @Test
    void findsWhatASearchFinds() {
        Pattern call = Pattern.compile("\\b(?:ref|source)\\s*\\([^()]*\\)");
        List<String> parts = List.of("ref", "source", "x", " ", "(", ")", "#", "'");
        Random random = new Random(7);
        int found = 0;
        for (int round = 0; round < 2000; round++) {
            String text = random.ints(14, 0, parts.size()).mapToObj(parts::get).collect(joining());
            List<Integer> expected =
                    call.matcher(text).results().map(MatchResult::start).toList();
            assertThat(Matches.startingWith(List.of("ref", "source"), call, text))
                    .as(text)
                    .map(MatchResult::start)
                    .isEqualTo(expected);
            found += expected.size();
        }
        assertThat(found).isGreaterThan(20);
    }
}
