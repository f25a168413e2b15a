/** Breaks a real installation under load, then checks the guarantees against the clients' history and the database. */
@NullMarked
package dev.onceward.dev.chaos;

import org.jspecify.annotations.NullMarked;
