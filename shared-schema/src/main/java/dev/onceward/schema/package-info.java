/** The record of a command, as values. */
@NullMarked
package dev.onceward.schema;

import org.jspecify.annotations.NullMarked;
