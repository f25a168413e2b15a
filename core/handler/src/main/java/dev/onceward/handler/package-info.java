/** All that a pack may import: command types, handlers and their outcomes. */
@NullMarked
package dev.onceward.handler;

import org.jspecify.annotations.NullMarked;
