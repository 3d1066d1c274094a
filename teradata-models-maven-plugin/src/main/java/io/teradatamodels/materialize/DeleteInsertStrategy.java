package io.teradatamodels.materialize;

/** Deletes the rows whose key the model gives, and inserts the model's. A key may have several rows. */
record DeleteInsertStrategy() implements Strategy {
    @Override
    public Change change(Increment increment) {
        RowStatements rows = increment.keyed();
        String replaced = rows.sourceHas(increment.predicates());
        return increment.replace(rows, replaced, "NOT " + replaced);
    }
}
