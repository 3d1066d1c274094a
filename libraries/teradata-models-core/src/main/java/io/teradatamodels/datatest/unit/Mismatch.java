package io.teradatamodels.datatest.unit;

import io.teradatamodels.diagnostic.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a unit test failed. Its rows, if it has any, are a header and then each row after a sign that says whether it is missing or unexpected. */
public record Mismatch(Position position, String message, List<List<@Nullable String>> rows) {}
