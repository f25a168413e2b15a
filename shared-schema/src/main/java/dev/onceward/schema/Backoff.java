package dev.onceward.schema;

import java.time.Duration;

/**
 * The bounds of the pause before a command's next try.
 *
 * @param first the pause after the first failure
 */
public record Backoff(Duration first, Duration max) {}
