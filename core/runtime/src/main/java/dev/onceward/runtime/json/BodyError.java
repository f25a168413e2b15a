package dev.onceward.runtime.json;

/**
 * One thing that is wrong with a request.
 *
 * @param pointer where it is, as an RFC 6901 JSON pointer; empty for the whole body
 */
public record BodyError(String pointer, String detail) {}
