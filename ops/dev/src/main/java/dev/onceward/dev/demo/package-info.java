/** Shows the promise holding, on real processes. */
@NullMarked
package dev.onceward.dev.demo;

import org.jspecify.annotations.NullMarked;
