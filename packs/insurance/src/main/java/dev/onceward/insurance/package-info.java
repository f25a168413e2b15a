/** An insurance agency's four costly duplicates: the worked example of external calls. */
@NullMarked
package dev.onceward.insurance;

import org.jspecify.annotations.NullMarked;
