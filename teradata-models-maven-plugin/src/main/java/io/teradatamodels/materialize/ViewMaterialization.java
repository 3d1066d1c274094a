package io.teradatamodels.materialize;

import io.teradatamodels.compile.QueryText;
import io.teradatamodels.materialize.WorkObjects.Role;
import io.teradatamodels.sql.types.RelationName;
import java.util.OptionalLong;

/** A view. If it has tests, they run against a copy of it first. */
final class ViewMaterialization implements Materialization {
    @Override
    public OptionalLong build(Job job) {
        publish(job, job.query(false));
        return OptionalLong.empty();
    }

    @Override
    public boolean buildsWhole() {
        return true;
    }

    static void publish(Job job, QueryText query) {
        TableDesign design = new TableDesign(job);
        if (design.hasContract()) {
            design.contracted(query);
        }
        String sql = job.resolve(query.request());
        Publisher publisher = new Publisher(job);
        if (job.gate().hasTests()) {
            RelationName candidate = job.work().name(Role.NEW);
            publisher.replaceView(candidate, sql);
            job.gate().check(job.session(), candidate.quoted());
            job.work().drop(candidate);
        }
        publisher.publishView(sql);
    }
}
