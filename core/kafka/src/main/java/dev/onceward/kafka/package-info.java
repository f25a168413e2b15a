/** What the API, the processor and replay share of Kafka: the topics, the connection and the publisher. */
@NullMarked
package dev.onceward.kafka;

import org.jspecify.annotations.NullMarked;
