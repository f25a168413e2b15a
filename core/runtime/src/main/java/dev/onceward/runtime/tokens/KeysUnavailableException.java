package dev.onceward.runtime.tokens;

import org.springframework.security.oauth2.jwt.JwtException;

/** A token could not be checked, as its key could not be fetched. The message is for the caller. */
public final class KeysUnavailableException extends JwtException {
    KeysUnavailableException(String message) {
        super(message);
    }
}
