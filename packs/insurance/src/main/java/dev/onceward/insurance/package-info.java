/** The worked example of external calls: an insurance agency's customers, quotes, policies and payments. */
@NullMarked
package dev.onceward.insurance;

import org.jspecify.annotations.NullMarked;
