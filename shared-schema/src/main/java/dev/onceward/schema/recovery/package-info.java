/** Finds out whether the database has lost commits, and makes the lost records again. */
@NullMarked
package dev.onceward.schema.recovery;

import org.jspecify.annotations.NullMarked;
