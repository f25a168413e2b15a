/** The door for the application's own code: {@code Commands} and its tickets. */
@NullMarked
package dev.onceward.intake.code;

import org.jspecify.annotations.NullMarked;
