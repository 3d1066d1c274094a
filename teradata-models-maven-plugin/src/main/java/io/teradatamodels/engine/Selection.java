package io.teradatamodels.engine;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.graph.CriteriaReader;
import io.teradatamodels.graph.Selector;
import java.util.Set;

/** Which nodes a command takes, in dbt's grammar or by a selector's name. With nothing selected, it takes them all. */
public record Selection(String select, String exclude, String selector, Criteria.Indirect indirect, State state) {
    public static final Selection ALL = new Selection("", "");

    public Selection(String select, String exclude) {
        this(select, exclude, "", Criteria.Indirect.EAGER, State.NONE);
    }

    Set<Integer> of(Workbench workbench) {
        Compilation compilation = workbench.compile();
        return new Selector(
                        compilation.graph(),
                        compilation.nodes(),
                        new Lookups(workbench, state).all(),
                        workbench.console()::report)
                .select(new CriteriaReader(compilation.project().selectors(), indirect)
                        .read(select, exclude, selector));
    }
}
