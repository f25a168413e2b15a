package dev.onceward.api;

import dev.onceward.handler.Caller;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;

/**
 * Names the caller where the application's Spring Security has authenticated a request by anything but a JWT, such as a
 * session, a password or an opaque token. Declare one as a bean.
 */
@FunctionalInterface
public interface CallerResolver {
    /**
     * Runs on the request's thread for each request, outside any transaction. A throw is answered with 500.
     *
     * @return null for someone who may not use commands, who gets 403
     */
    @Nullable
    Caller resolve(Authentication authentication);
}
