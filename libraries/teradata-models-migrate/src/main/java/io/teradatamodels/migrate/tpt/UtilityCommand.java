package io.teradatamodels.migrate.tpt;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The words of one command of MultiLoad, TPump or FastExport. Its options may come in any order. */
record UtilityCommand(Position position, List<String> words) {
    /** In upper case, and empty past the end. */
    String word(int index) {
        return index < words.size() ? words.get(index).toUpperCase(Locale.ROOT) : "";
    }

    /** As it is written, without its quotes. */
    String text(int index) {
        if (index >= words.size()) {
            throw new DiagnosticException(position, "This ." + word(0) + " ends too soon.", "");
        }
        return StringUtils.unwrap(StringUtils.unwrap(words.get(index), '\''), '"');
    }

    IntStream places(String keyword) {
        return IntStream.range(1, words.size()).filter(index -> word(index).equals(keyword));
    }

    boolean has(String keyword) {
        return places(keyword).findAny().isPresent();
    }

    Optional<String> after(String keyword) {
        return places(keyword).limit(1).mapToObj(index -> text(index + 1)).findFirst();
    }

    OptionalInt number(String keyword) {
        Optional<String> written = after(keyword);
        if (written.filter(text -> !text.matches("\\d{1,9}")).isPresent()) {
            throw new DiagnosticException(position, keyword + " needs a number here.", "");
        }
        return written.stream().mapToInt(Integer::parseInt).findFirst();
    }

    /** The words after a keyword, up to the next of some others. */
    List<String> list(String keyword, Set<String> others) {
        return places(keyword)
                .limit(1)
                .flatMap(start ->
                        IntStream.range(start + 1, words.size()).takeWhile(index -> !others.contains(word(index))))
                .mapToObj(words::get)
                .toList();
    }

    /** The words from an index on, in upper case. */
    String rest(int from) {
        return IntStream.range(from, words.size()).mapToObj(this::word).collect(joining(" "));
    }
}
