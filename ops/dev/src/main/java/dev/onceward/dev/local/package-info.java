/** The stack on a developer's machine. */
@NullMarked
package dev.onceward.dev.local;

import org.jspecify.annotations.NullMarked;
