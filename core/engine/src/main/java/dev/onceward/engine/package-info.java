/** Claims commands, runs their handlers and stores the outcomes. It knows no broker and no command type. */
@NullMarked
package dev.onceward.engine;

import org.jspecify.annotations.NullMarked;
