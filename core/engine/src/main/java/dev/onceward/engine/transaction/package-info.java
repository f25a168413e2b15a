/** Runs a handler's transaction: the claim, the time limit, and whose fault a failure was. */
@NullMarked
package dev.onceward.engine.transaction;

import org.jspecify.annotations.NullMarked;
