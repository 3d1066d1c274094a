package io.teradatamodels.report.events;

import io.teradatamodels.artifact.Json;

/** The facets that we write, each with its key and the version of its schema. */
enum Facet {
    JOB_TYPE("jobType", "2-0-4", "JobTypeJobFacet"),
    PARENT("parent", "1-2-0", "ParentRunFacet"),
    NOMINAL_TIME("nominalTime", "1-0-1", "NominalTimeRunFacet"),
    ERROR("errorMessage", "1-0-1", "ErrorMessageRunFacet"),
    SCHEMA("schema", "1-2-0", "SchemaDatasetFacet"),
    COLUMN_LINEAGE("columnLineage", "1-2-0", "ColumnLineageDatasetFacet"),
    STATISTICS("outputStatistics", "1-0-2", "OutputStatisticsOutputDatasetFacet"),
    ASSERTIONS("dataQualityAssertions", "1-1-0", "DataQualityAssertionsDatasetFacet"),
    /** Our own, which has only the members that every run facet has for a schema. */
    OURS("teradataModels_run", "", "RunFacet");

    static final String PRODUCER = "pkg:maven/io.teradatamodels/teradata-models-core";
    static final String SPECIFICATION = "https://openlineage.io/spec/2-0-2/OpenLineage.json";

    private final String key;
    private final String schemaUrl;

    Facet(String key, String version, String type) {
        String file = version.isEmpty()
                ? SPECIFICATION
                : "https://openlineage.io/spec/facets/" + version + "/" + type + ".json";
        this.key = key;
        this.schemaUrl = file + "#/$defs/" + type;
    }

    /** Adds this facet to some, and gives it to be filled. */
    Json addTo(Json facets) {
        Json facet = new Json().putExact("_producer", PRODUCER).putExact("_schemaURL", schemaUrl);
        facets.put(key, facet);
        return facet;
    }
}
