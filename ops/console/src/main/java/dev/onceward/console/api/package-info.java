/** The JSON API, which has the pages' reads and actions. */
@NullMarked
package dev.onceward.console.api;

import org.jspecify.annotations.NullMarked;
