/** One request and its answer: headers, body, problems and limits. It knows nothing of records. */
@NullMarked
package dev.onceward.api.http;

import org.jspecify.annotations.NullMarked;
