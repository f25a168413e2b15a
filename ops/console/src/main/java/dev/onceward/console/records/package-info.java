/** Reads the records for an operator: the overview, the search and one command's details. */
@NullMarked
package dev.onceward.console.records;

import org.jspecify.annotations.NullMarked;
