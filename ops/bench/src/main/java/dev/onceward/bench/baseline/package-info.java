/** The designs that Onceward is compared with, each behind its HTTP front. */
@NullMarked
package dev.onceward.bench.baseline;

import org.jspecify.annotations.NullMarked;
