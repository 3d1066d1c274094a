/** A run as OpenLineage events: what they say, and where they go. */
@NullMarked
package io.teradatamodels.report.events;

import org.jspecify.annotations.NullMarked;
