/** The commands behind {@code ./onceward}. */
@NullMarked
package dev.onceward.cli;

import org.jspecify.annotations.NullMarked;
