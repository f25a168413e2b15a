package dev.onceward.console.access;

import org.jspecify.annotations.Nullable;

/**
 * A person or a program that may use the console.
 *
 * @param name as the audit records it
 * @param tenant the one whose commands they may see and change; null for an administrator, who has all
 */
public record Operator(String name, @Nullable String tenant) {

    public boolean covers(String someTenant) {
        return tenant == null || tenant.equals(someTenant);
    }
}
