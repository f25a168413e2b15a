/** The record that both services work on: its identity, its states, its ending and its message. */
@NullMarked
package dev.onceward.schema;

import org.jspecify.annotations.NullMarked;
