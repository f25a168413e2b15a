/** The clients, and what they send. */
@NullMarked
package dev.onceward.bench.load;

import org.jspecify.annotations.NullMarked;
