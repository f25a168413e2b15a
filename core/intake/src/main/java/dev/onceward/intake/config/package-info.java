/** Sets the intake up, wherever the API or the processor is. */
@NullMarked
package dev.onceward.intake.config;

import org.jspecify.annotations.NullMarked;
