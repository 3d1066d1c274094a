package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;

/** A column that a statement names, with the name by which the statement knows its table. */
public record ColumnUse(Name table, Name column, SqlType type) {}
