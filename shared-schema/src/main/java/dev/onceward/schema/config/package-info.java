/** Gives an application a migrated database, its health and its gauges. */
@NullMarked
package dev.onceward.schema.config;

import org.jspecify.annotations.NullMarked;
