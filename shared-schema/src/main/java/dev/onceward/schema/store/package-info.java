/** Every statement that writes our tables. Start at {@link dev.onceward.schema.store.Transition}. */
@NullMarked
package dev.onceward.schema.store;

import org.jspecify.annotations.NullMarked;
