/** Answers retries of unfinished commands from Redis, where that is switched on. */
@NullMarked
package dev.onceward.api.shield;

import org.jspecify.annotations.NullMarked;
