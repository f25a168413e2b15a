/** An insurer that can be told to misbehave, and keeps a ledger of what it really did. */
@NullMarked
package dev.onceward.dev.insurer;

import org.jspecify.annotations.NullMarked;
