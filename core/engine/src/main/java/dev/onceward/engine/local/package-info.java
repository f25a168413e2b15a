/** Runs handlers whose whole effect lies in the database. */
@NullMarked
package dev.onceward.engine.local;

import org.jspecify.annotations.NullMarked;
