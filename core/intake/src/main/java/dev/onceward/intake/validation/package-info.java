/** Binds a body to its payload class, and names every member that does not fit. */
@NullMarked
package dev.onceward.intake.validation;

import org.jspecify.annotations.NullMarked;
