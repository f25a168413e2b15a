/** Turns a bearer token into a caller. */
@NullMarked
package dev.onceward.api.caller;

import org.jspecify.annotations.NullMarked;
