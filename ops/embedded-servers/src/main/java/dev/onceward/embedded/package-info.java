/** Real PostgreSQL, Kafka and service processes on loopback, with the means to break them. */
@NullMarked
package dev.onceward.embedded;

import org.jspecify.annotations.NullMarked;
