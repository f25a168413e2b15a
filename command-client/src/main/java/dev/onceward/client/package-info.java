/** A client that keeps the caller's part of the contract: one key and one body, until the answer is final. */
@NullMarked
package dev.onceward.client;

import org.jspecify.annotations.NullMarked;
