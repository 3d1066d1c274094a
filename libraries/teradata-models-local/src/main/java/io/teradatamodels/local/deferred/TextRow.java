package io.teradatamodels.local.deferred;

import org.jspecify.annotations.Nullable;
import java.util.List;
/** The stored forms of a row's values, in the order of its table's columns. */
public record TextRow(List<@Nullable String> values) {}
