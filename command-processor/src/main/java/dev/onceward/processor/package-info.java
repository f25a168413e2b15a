/** Puts the processor together: as a part of an application, and as a service. */
@NullMarked
package dev.onceward.processor;

import org.jspecify.annotations.NullMarked;
