/** What is measured, and the target that each figure is held to. */
@NullMarked
package dev.onceward.bench.rows;

import org.jspecify.annotations.NullMarked;
