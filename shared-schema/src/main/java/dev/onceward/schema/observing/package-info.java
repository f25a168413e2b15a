/** What operators see of both services: spans, gauges, and the start and end of an outage. */
@NullMarked
package dev.onceward.schema.observing;

import org.jspecify.annotations.NullMarked;
