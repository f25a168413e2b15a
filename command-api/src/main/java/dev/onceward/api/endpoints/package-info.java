/** Our paths, and what each of them answers. */
@NullMarked
package dev.onceward.api.endpoints;

import org.jspecify.annotations.NullMarked;
