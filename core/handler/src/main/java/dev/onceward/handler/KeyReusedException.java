package dev.onceward.handler;

import java.util.UUID;

/** The caller has used the key for this type with another payload. Nothing was stored, and an open transaction can go on. */
public final class KeyReusedException extends IllegalArgumentException {
    private final UUID commandId;

    public KeyReusedException(UUID commandId) {
        super("The key was used with another payload, by the command " + commandId);
        this.commandId = commandId;
    }

    /** That of the command which has the key. */
    public UUID commandId() {
        return commandId;
    }
}
