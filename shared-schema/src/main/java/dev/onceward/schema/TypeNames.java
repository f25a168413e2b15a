package dev.onceward.schema;

/** Command types, as the keys of settings. */
public final class TypeNames {
    private TypeNames() {}

    /** An environment variable cannot spell a hyphen. */
    public static boolean isSpelt(String type, String key) {
        return key.replace("-", "").equalsIgnoreCase(type.replace("-", ""));
    }
}
