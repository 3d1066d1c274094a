package io.teradatamodels.maven;

import io.teradatamodels.engine.Selection;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that takes some of the nodes. */
abstract class SelectingMojo extends ProjectMojo {
    /** The nodes to take, in dbt's grammar: "orders+", "tag:nightly", "source:crm". By default all. */
    @Parameter(property = "teradata.select")
    @Nullable
    String select;

    /** The nodes to leave out, in the same grammar. */
    @Parameter(property = "teradata.exclude")
    @Nullable
    String exclude;

    Selection selection() {
        return new Selection(given(select).orElse(""), given(exclude).orElse(""));
    }
}
