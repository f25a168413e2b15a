/** Which bearer tokens count, for the API and the console alike. */
@NullMarked
package dev.onceward.runtime.tokens;

import org.jspecify.annotations.NullMarked;
