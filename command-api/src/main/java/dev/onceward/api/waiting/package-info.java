/** Holds requests until their command is final, with no thread and no connection. */
@NullMarked
package dev.onceward.api.waiting;

import org.jspecify.annotations.NullMarked;
