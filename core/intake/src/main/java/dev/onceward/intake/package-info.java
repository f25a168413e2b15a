/** The one way in for a command: validate, fingerprint, record, dispatch and wait. */
@NullMarked
package dev.onceward.intake;

import org.jspecify.annotations.NullMarked;
