/** What the API, the console and the gateway agree on in HTTP. */
@NullMarked
package dev.onceward.runtime.http;

import org.jspecify.annotations.NullMarked;
