/** Runs handlers that call a provider. */
@NullMarked
package dev.onceward.engine.external;

import org.jspecify.annotations.NullMarked;
