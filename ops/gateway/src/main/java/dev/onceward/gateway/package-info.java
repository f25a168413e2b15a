/** Spring Cloud Gateway in front of the API, which repeats only those requests that are safe to repeat. */
@NullMarked
package dev.onceward.gateway;

import org.jspecify.annotations.NullMarked;
