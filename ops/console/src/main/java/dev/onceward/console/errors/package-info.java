/** Tells an operator why a request failed, as a page or as a problem. */
@NullMarked
package dev.onceward.console.errors;

import org.jspecify.annotations.NullMarked;
