/** Publishes whatever is due or was lost, which makes Kafka disposable. */
@NullMarked
package dev.onceward.processor.relay;

import org.jspecify.annotations.NullMarked;
