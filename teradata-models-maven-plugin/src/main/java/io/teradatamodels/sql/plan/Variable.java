package io.teradatamodels.sql.plan;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.Optional;

/** A column as it flows through a plan. Its id is unique in the statement. */
public record Variable(int id, Name name, SqlType type, Optional<String> format) implements Scalar {}
