/** What a failure means, and how it is worded for a record and for a log. */
@NullMarked
package dev.onceward.runtime.failures;

import org.jspecify.annotations.NullMarked;
