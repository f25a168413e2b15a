/** An application as a user would write it, with both libraries in one process. */
@NullMarked
package dev.onceward.bench.application;

import org.jspecify.annotations.NullMarked;
