/** Hands Kafka's messages to the engine, and moves an offset only past what the database holds. */
@NullMarked
package dev.onceward.processor.delivery;

import org.jspecify.annotations.NullMarked;
