/** Records new commands and publishes them, in batches that form by themselves. */
@NullMarked
package dev.onceward.api.intake;

import org.jspecify.annotations.NullMarked;
