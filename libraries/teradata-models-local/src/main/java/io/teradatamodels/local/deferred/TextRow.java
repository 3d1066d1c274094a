package io.teradatamodels.local.deferred;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored forms of a row's values, in the order of its table's columns. */
public record TextRow(List<@Nullable String> values) {}
