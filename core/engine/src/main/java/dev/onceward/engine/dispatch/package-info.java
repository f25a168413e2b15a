/** Queues deliveries for each type, schedules retries, and finds poison commands. */
@NullMarked
package dev.onceward.engine.dispatch;

import org.jspecify.annotations.NullMarked;
