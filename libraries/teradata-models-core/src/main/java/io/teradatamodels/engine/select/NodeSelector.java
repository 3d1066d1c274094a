package io.teradatamodels.engine.select;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.Siblings;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.graph.CriteriaReader;
import io.teradatamodels.graph.Selector;
import io.teradatamodels.report.Console;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Finds the nodes of one project that a selection takes. */
public record NodeSelector(
        ProjectSource source,
        ProjectCompiler compiler,
        EarlierStates states,
        Siblings<NodeSelector> siblings,
        Console console) {
    /** Their indexes. A name that no project of the command has is an error. */
    public Set<Integer> indexes(Selection selection) {
        compiler.compile();
        if (namesSelectorOfSibling(selection)) {
            return Set.of();
        }
        UnmatchedTerms unmatched = new UnmatchedTerms(this, console);
        Set<Integer> chosen = selector(selection.state(), unmatched).select(criteria(selection));
        unmatched.stopOnErrors();
        return chosen;
    }

    public List<CompiledNode> nodes(Selection selection, Predicate<CompiledNode> wanted) {
        return indexes(selection).stream()
                .map(compiler.compile()::node)
                .filter(wanted)
                .toList();
    }

    /** The ids that another run's selection takes. Absent if it is wrong, or names what the project lacks. Nothing is printed. */
    public Optional<Set<String>> idsIfClear(Selection selection) {
        AtomicBoolean missed = new AtomicBoolean();
        return new Problems()
                .attempt(() -> selector(selection.state(), (term, known) -> missed.set(true))
                        .select(criteria(selection)))
                .filter(chosen -> !missed.get())
                .map(chosen -> chosen.stream()
                        .map(index -> compiler.compile().node(index).id())
                        .collect(toSet()));
    }

    /** Whether it takes any node. A name that the project lacks is no error here. */
    public boolean takesAny(Selection selection) {
        if (!selection.selector().isBlank() && !hasSelector(selection.selector())) {
            return false;
        }
        Criteria criteria = criteria(selection);
        return !selector(selection.state(), (term, known) -> {})
                .select(criteria)
                .isEmpty();
    }

    Selector selector(State state, Selector.Misses misses) {
        Compilation compilation = compiler.compile();
        return new Selector(
                compilation.graph(),
                compilation.nodes(),
                new SelectorLookups(compilation, states, state).all(),
                misses);
    }

    private Criteria criteria(Selection selection) {
        return new CriteriaReader(source.project().selectors(), selection.indirect())
                .read(selection.select(), selection.exclude(), selection.selector());
    }

    private boolean namesSelectorOfSibling(Selection selection) {
        String name = selection.selector();
        return !name.isBlank()
                && siblings.haveInsteadOf(this, "selector:" + name, project -> project.hasSelector(name));
    }

    private boolean hasSelector(String name) {
        return source.project().selectors().stream()
                .anyMatch(defined -> defined.text("name").equals(name));
    }
}
