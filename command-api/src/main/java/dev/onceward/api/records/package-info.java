/** Reads records, many requests to a statement. */
@NullMarked
package dev.onceward.api.records;

import org.jspecify.annotations.NullMarked;
