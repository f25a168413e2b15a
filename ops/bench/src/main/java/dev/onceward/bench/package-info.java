/** Measures Onceward beside its baselines, in one run on one PostgreSQL. */
@NullMarked
package dev.onceward.bench;

import org.jspecify.annotations.NullMarked;
