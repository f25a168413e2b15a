/** The stack on a developer's machine. */
@NullMarked
package dev.onceward.cli.local;

import org.jspecify.annotations.NullMarked;
