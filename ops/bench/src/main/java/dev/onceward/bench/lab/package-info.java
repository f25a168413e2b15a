/** Starts the systems under test, warms them, and runs them in turns. */
@NullMarked
package dev.onceward.bench.lab;

import org.jspecify.annotations.NullMarked;
