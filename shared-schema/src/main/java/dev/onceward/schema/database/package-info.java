/** Runs our statements on the application's data source, and migrates it. */
@NullMarked
package dev.onceward.schema.database;

import org.jspecify.annotations.NullMarked;
