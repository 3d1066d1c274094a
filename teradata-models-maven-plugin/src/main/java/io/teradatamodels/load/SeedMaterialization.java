package io.teradatamodels.load;

import io.teradatamodels.files.TypedFile;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.Publisher;
import io.teradatamodels.sql.types.RelationName;
import java.util.OptionalLong;

/** A seed: its file is loaded into a new table, which is then published like any other. */
public final class SeedMaterialization implements Materialization {
    @Override
    public OptionalLong build(Job job) {
        TypedFile file = job.node().file().orElseThrow();
        Publisher publisher = new Publisher(job);
        RelationName candidate = publisher.createCandidate(FileRows.columns(file));
        long rows = FileRows.insert(job.session(), candidate, file);
        publisher.publish(candidate);
        return OptionalLong.of(rows);
    }
}
