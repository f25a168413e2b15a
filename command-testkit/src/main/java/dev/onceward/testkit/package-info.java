/** Tests an application's handlers with the real engine on real PostgreSQL, with no Kafka and no waiting. */
@NullMarked
package dev.onceward.testkit;

import org.jspecify.annotations.NullMarked;
