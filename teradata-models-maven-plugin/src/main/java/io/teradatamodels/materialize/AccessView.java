package io.teradatamodels.materialize;

import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.DataDictionary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The one-to-one view through which readers see a table, and never wait for its load. */
record AccessView(Job job, RelationName view) {
    void keep() {
        DataDictionary dictionary = job.dictionary();
        if (dictionary
                .kind(job.session(), view)
                .filter(kind -> kind != DataDictionary.ObjectKind.VIEW)
                .isPresent()) {
            throw job.failure(view + " is not a view, so it was left alone.", "Give view_schema another database.");
        }
        List<Name> columns = Upkeep.columns(job, job.target());
        String definition = "REPLACE VIEW " + view.quoted() + " (" + SqlText.names(columns)
                + ") AS\nLOCKING ROW FOR ACCESS\nSELECT " + SqlText.names(columns) + " FROM "
                + job.target().quoted();
        // Replacing a view waits for its readers, so one that is right is not touched.
        boolean replaced = !StringUtils.normalizeSpace(dictionary.definition(job.session(), view))
                .equals(StringUtils.normalizeSpace(definition));
        if (replaced) {
            job.work().create(view, DataDictionary.ObjectKind.VIEW, definition);
        }
        Map<Name, String> comments = new LinkedHashMap<>();
        dictionary
                .comments(job.session(), job.target())
                .forEach(comment -> comments.put(comment.getKey(), comment.getValue()));
        Resource.Details details = job.node().resource().details();
        Stream.concat(
                        Stream.of(Map.entry(new Name(""), details.description())),
                        details.columns().stream().map(column -> Map.entry(column.name(), column.description())))
                .filter(comment -> !comment.getValue().isBlank())
                .forEach(comment ->
                        comments.put(comment.getKey(), comment.getValue().strip()));
        comments.keySet().removeIf(column -> !column.text().isEmpty() && !columns.contains(column));
        if (!replaced) {
            dictionary
                    .comments(job.session(), view)
                    .forEach(comment -> comments.remove(comment.getKey(), comment.getValue()));
        }
        comments.forEach((column, text) -> Upkeep.comment(job, view, column, text));
        job.config()
                .get("view_grants")
                .or(() -> job.config().get("grants").filter(grants -> job.node().isUnmanaged()))
                .ifPresent(grants -> Upkeep.reconcile(job, view, grants));
    }
}
