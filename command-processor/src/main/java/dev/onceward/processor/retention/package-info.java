/** Drops what has been final for long enough. */
@NullMarked
package dev.onceward.processor.retention;

import org.jspecify.annotations.NullMarked;
