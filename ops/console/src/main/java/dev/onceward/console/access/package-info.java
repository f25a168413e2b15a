/** Who is signed in, and whose commands they may see. */
@NullMarked
package dev.onceward.console.access;

import org.jspecify.annotations.NullMarked;
