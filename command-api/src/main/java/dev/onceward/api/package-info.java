/** Puts the API together: as a part of an application, and as a service. */
@NullMarked
package dev.onceward.api;

import org.jspecify.annotations.NullMarked;
