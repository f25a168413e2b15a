/** Describes the API, with the application's own command types, in OpenAPI 3.1. */
@NullMarked
package dev.onceward.api.openapi;

import org.jspecify.annotations.NullMarked;
