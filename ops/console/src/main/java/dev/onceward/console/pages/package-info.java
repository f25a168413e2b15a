/** The web pages and their forms. */
@NullMarked
package dev.onceward.console.pages;

import org.jspecify.annotations.NullMarked;
