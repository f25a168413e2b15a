/** Carries a trace from a command's POST to its handler. */
@NullMarked
package dev.onceward.runtime.tracing;

import org.jspecify.annotations.NullMarked;
