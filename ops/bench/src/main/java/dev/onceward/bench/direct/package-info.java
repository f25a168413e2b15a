/** The baseline: claim, order and outcome in one transaction inside the request, with no Kafka. */
@NullMarked
package dev.onceward.bench.direct;

import org.jspecify.annotations.NullMarked;
