/** A pack that places each order in a transaction of its own. */
@NullMarked
package dev.onceward.bench.plain;

import org.jspecify.annotations.NullMarked;
