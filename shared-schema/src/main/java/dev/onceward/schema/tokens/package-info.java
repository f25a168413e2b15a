/** Which bearer tokens count, for the API and the console alike. */
@NullMarked
package dev.onceward.schema.tokens;

import org.jspecify.annotations.NullMarked;
