package dev.onceward.handler;

/**
 * Who sent a command, as their token says. A controller method may take it as a parameter.
 *
 * @param tenant the organisation whose data the command may touch
 * @param subject the user or client within that tenant
 */
public record Caller(String tenant, String subject) {}
