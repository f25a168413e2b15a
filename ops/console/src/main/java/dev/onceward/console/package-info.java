/** The operators' console, as a service of its own. */
@NullMarked
package dev.onceward.console;

import org.jspecify.annotations.NullMarked;
