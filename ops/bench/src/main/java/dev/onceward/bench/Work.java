package dev.onceward.bench;

import org.jspecify.annotations.Nullable;

/**
 * What the clients send. Each request gets a new key.
 *
 * @param spoiled sent in place of one body in a hundred, and not waited for
 */
record Work(
        String path, String body, boolean waits, @Nullable String spoiled) {
    static final int ITEMS = 2;

    static final Work ORDERS = new Work(
            "/orders",
            "{\"customerId\":\"c-42\",\"items\":[{\"sku\":\"A1\",\"quantity\":2},{\"sku\":\"B7\",\"quantity\":1}]}",
            true,
            null);

    Work withoutWaiting() {
        return new Work(path, body, false, spoiled);
    }
}
