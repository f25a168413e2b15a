/** Shows the promise holding, on real processes. */
@NullMarked
package dev.onceward.cli.demo;

import org.jspecify.annotations.NullMarked;
