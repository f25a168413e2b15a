/** Checks, carries out and counts what operators decide. */
@NullMarked
package dev.onceward.console.actions;

import org.jspecify.annotations.NullMarked;
