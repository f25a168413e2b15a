/** Reads a request without guessing, and fingerprints it. */
@NullMarked
package dev.onceward.runtime.json;

import org.jspecify.annotations.NullMarked;
