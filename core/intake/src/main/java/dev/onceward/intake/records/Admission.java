package dev.onceward.intake.records;

import dev.onceward.schema.CommandRecord;

/** The record under a request's key, and whether this request made it. */
public record Admission(CommandRecord record, boolean isNew) {}
