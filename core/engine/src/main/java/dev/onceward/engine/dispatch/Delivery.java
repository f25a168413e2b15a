package dev.onceward.engine.dispatch;

import java.util.UUID;

/**
 * A hint that a record wants looking at. A wrong hint costs time, never a second effect.
 *
 * @param bytes about how large its request is
 * @param failedBefore whether an attempt has failed, so that it should not share a batch
 * @param inherited whether another process may have been running it when that process ended
 */
public record Delivery(UUID id, String type, int bytes, boolean failedBefore, boolean inherited) {}
