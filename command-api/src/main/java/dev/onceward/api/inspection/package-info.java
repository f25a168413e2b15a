/** Finds everything that is wrong with a request, and says where. */
@NullMarked
package dev.onceward.api.inspection;

import org.jspecify.annotations.NullMarked;
