/** JSON Schemas of a project's YAML. */
@NullMarked
package io.teradatamodels.project.schema;

import org.jspecify.annotations.NullMarked;
