package io.teradatamodels.materialize.design;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Who put which index or constraint on a table, as {@link Marks}. What came from the project follows the project. Whatever is not
 * listed is a DBA's.
 *
 * @param configured those that the config gave
 * @param hooked those that post-hooks added
 * @param borrowed those that the project asks for, and that a DBA had given the table first. They stay the DBA's
 */
public record OwnDesign(Set<String> configured, Set<String> hooked, Set<String> borrowed) {
    public static final OwnDesign NONE = new OwnDesign(Set.of(), Set.of(), Set.of());

    private static final String SEPARATOR = "|";

    /** As many as the ledger has room for. Any further one counts as a DBA's. */
    private static final int MOST_MARKS = 300;

    /** What the project asks for now. {@code alterations} are the statements by which its post-hooks alter or index the table. */
    public static OwnDesign declared(CompiledNode node, List<String> alterations) {
        return new OwnDesign(
                new DesignDigest(node).marks(),
                alterations.stream().flatMap(Marks::addedBy).collect(toCollection(LinkedHashSet::new)),
                Set.of());
    }

    /** What an entry says. It gives nothing for one that lists no design, or only a part of it, as those of earlier builds do. */
    public static Optional<OwnDesign> recorded(Optional<LedgerEntry> entry) {
        return entry.map(found -> StringUtils.substringAfter(found.design(), " "))
                .map(text -> StringUtils.splitPreserveAllTokens(text, SEPARATOR))
                .filter(parts -> parts.length == 3)
                .map(parts -> new OwnDesign(words(parts[0]), words(parts[1]), words(parts[2])));
    }

    /**
     * The best guess at a table that has no full record: what the project asks for now is its own, and so is what an earlier entry
     * lists. Such an entry does not say whether an index is unique, so it stands for a plain one wherever the table or the config has one.
     */
    public OwnDesign presumed(Optional<LedgerEntry> entry, List<SwapSurvey.Index> present) {
        Set<String> plain = new HashSet<>(configured);
        present.stream()
                .filter(index -> !index.primary())
                .forEach(index -> plain.add(Marks.index(index.unique(), index.columns())));
        Set<String> all = new LinkedHashSet<>(configured);
        entry.ifPresent(earlier -> {
            all.addAll(words(earlier.design()));
            earlier.indexes()
                    .forEach(columns -> all.add(Marks.index(!plain.contains(Marks.index(false, columns)), columns)));
        });
        return new OwnDesign(all, hooked, Set.of());
    }

    /** As it follows the digest of the whole design in an entry. */
    public String text() {
        int room = Math.max(0, MOST_MARKS - borrowed.size());
        return String.join(
                SEPARATOR, text(configured, room - hooked.size()), text(hooked, room), text(borrowed, MOST_MARKS));
    }

    /**
     * Whether a new table is to go without something, unless the project gives it again.
     *
     * @param keepsRows whether the new table only carries on the old one. A hook that ran on the first build may then not run again
     */
    public boolean releases(List<String> marks, boolean keepsRows) {
        return Collections.disjoint(marks, borrowed)
                && (!Collections.disjoint(marks, configured) || (!keepsRows && !Collections.disjoint(marks, hooked)));
    }

    /** All that the config and the hooks give. */
    public Set<String> marks() {
        return union(configured, hooked);
    }

    /** The same, with some marks left to the DBA. */
    public OwnDesign borrowing(Set<String> others) {
        return new OwnDesign(without(configured, others), without(hooked, others), others);
    }

    /** The same, for a table that still has what earlier hooks added. */
    public OwnDesign withHooksOf(OwnDesign earlier) {
        return new OwnDesign(configured, union(hooked, earlier.hooked), borrowed);
    }

    private static String text(Set<String> marks, int room) {
        return marks.stream().limit(Math.max(0, room)).collect(joining(" "));
    }

    private static Set<String> words(String text) {
        return new LinkedHashSet<>(List.of(StringUtils.split(text)));
    }

    private static Set<String> union(Set<String> some, Set<String> more) {
        return Stream.concat(some.stream(), more.stream()).collect(toCollection(LinkedHashSet::new));
    }

    private static Set<String> without(Set<String> marks, Set<String> others) {
        return marks.stream().filter(mark -> !others.contains(mark)).collect(toCollection(LinkedHashSet::new));
    }
}
