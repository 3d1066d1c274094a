package io.teradatamodels.engine;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.graph.Selector;
import io.teradatamodels.report.Console;
import java.util.Set;

/** Which nodes a command takes, in dbt's grammar. With nothing selected, it takes them all. */
public record Selection(String select, String exclude) {
    public static final Selection ALL = new Selection("", "");

    Set<Integer> of(Compilation compilation, Console console) {
        return new Selector(compilation.graph(), compilation.nodes(), console::report).select(select, exclude);
    }
}
