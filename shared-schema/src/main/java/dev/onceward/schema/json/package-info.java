/** Reads a request without guessing, and fingerprints it. */
@NullMarked
package dev.onceward.schema.json;

import org.jspecify.annotations.NullMarked;
