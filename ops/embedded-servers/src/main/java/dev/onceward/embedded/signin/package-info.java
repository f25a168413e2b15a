/** The OpenID provider through which a developer signs in to a local console. */
@NullMarked
package dev.onceward.embedded.signin;

import org.jspecify.annotations.NullMarked;
