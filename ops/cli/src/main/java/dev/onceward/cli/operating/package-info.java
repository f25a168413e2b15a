/** What an operator does to an installation: replay its topic, and decide on commands that wait for a person. */
@NullMarked
package dev.onceward.cli.operating;

import org.jspecify.annotations.NullMarked;
