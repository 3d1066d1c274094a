package io.teradatamodels.local.deferred;

import io.teradatamodels.local.dictionary.DictionaryLog;
import java.util.List;

/** What a transaction changed, if it needed nothing of DuckDB. It is part of the stored format. */
public record Commit(List<DictionaryLog.Line> definitions, List<RowChange> rows) {}
