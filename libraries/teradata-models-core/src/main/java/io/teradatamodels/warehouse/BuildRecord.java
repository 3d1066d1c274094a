package io.teradatamodels.warehouse;

import io.teradatamodels.sql.types.RelationName;

/**
 * What one relation was built from, or what was last seen of it.
 *
 * @param keptFor empty for a relation that a project builds, or else the id of the source or the test that the record is about
 * @param stamp stands for the relation's rows, and is replaced whenever they may have changed
 * @param state a digest of all that can be seen of the relation from outside. It is empty while the relation is being built
 * @param basis what the rows were made from
 */
public record BuildRecord(RelationName relation, String keptFor, String stamp, String state, Basis basis) {
    /** Digests of a node's SQL and config, and of each of its inputs' stamps. */
    public record Basis(String sql, String config, String inputs) {
        public static final Basis UNKNOWN = new Basis("", "", "");
    }
}
