package dev.onceward.schema;

import java.time.Instant;
import java.util.UUID;

/**
 * A message that says that a provider is about to be called. It is on the topic before the call starts, so a database
 * that has lost the call's lease can be told from one that has not.
 *
 * @param number counts the command's calls from 1
 * @param at when its lease was taken, by the database's clock
 */
public record CallNotice(UUID commandId, String type, int number, Instant at) {}
