/** The commands behind {@code ./onceward} that start a stack of their own. */
@NullMarked
package dev.onceward.dev;

import org.jspecify.annotations.NullMarked;
