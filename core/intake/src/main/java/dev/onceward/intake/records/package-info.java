/** Makes, finds and waits for records, in batches. */
@NullMarked
package dev.onceward.intake.records;

import org.jspecify.annotations.NullMarked;
