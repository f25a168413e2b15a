/** Writes the figures down, as tables and a chart. */
@NullMarked
package dev.onceward.bench.report;

import org.jspecify.annotations.NullMarked;
