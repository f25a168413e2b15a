/** Orders: a command on the fast path, written as a user would write it. */
@NullMarked
package dev.onceward.orders;

import org.jspecify.annotations.NullMarked;
