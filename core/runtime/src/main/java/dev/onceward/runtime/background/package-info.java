/** The two kinds of background work: batches that form by themselves, and jobs that repeat. */
@NullMarked
package dev.onceward.runtime.background;

import org.jspecify.annotations.NullMarked;
