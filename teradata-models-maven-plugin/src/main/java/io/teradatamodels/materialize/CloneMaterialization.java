package io.teradatamodels.materialize;

import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import java.util.OptionalLong;

/** A copy of another environment's relation. Teradata has no clone that shares rows, so a table's are copied. */
public record CloneMaterialization(RelationName original, boolean replace) implements Materialization {
    @Override
    public OptionalLong build(Job job) {
        if (original.equals(job.target()) || (job.existing().isPresent() && !replace)) {
            job.note(job.target()
                    + (original.equals(job.target())
                            ? " is the state's own, and was left alone."
                            : " is there, and was left alone. teradata.fullRefresh replaces it."));
            return OptionalLong.empty();
        }
        DataDictionary.ObjectKind kind = job.dictionary()
                .kind(job.session(), original)
                .orElseThrow(() -> job.failure("There is no " + original + " to clone.", "Build this node instead."));
        Publisher publisher = new Publisher(job);
        if (kind != DataDictionary.ObjectKind.TABLE) {
            publisher.publishView("SELECT * FROM " + original.quoted());
            return OptionalLong.empty();
        }
        RelationName candidate = publisher.createCandidate(
                name -> "CREATE TABLE " + name.quoted() + " AS " + original.quoted() + " WITH DATA");
        long rows = job.session().countRows(candidate);
        publisher.publish(candidate);
        return OptionalLong.of(rows);
    }
}
