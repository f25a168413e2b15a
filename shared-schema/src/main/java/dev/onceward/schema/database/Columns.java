package dev.onceward.schema.database;

import java.util.Collection;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns a batch into one array for each column, which {@code unnest} turns back into rows. */
public final class Columns {

    private Columns() {}

    public static <T> UUID[] uuids(Collection<T> batch, Function<T, UUID> column) {
        return batch.stream().map(column).toArray(UUID[]::new);
    }

    public static <T> String[] texts(Collection<T> batch, Function<T, @Nullable String> column) {
        return batch.stream().map(column).toArray(String[]::new);
    }

    public static <T> int[] ints(Collection<T> batch, ToIntFunction<T> column) {
        return batch.stream().mapToInt(column).toArray();
    }

    public static <T> byte[][] bytes(Collection<T> batch, Function<T, byte[]> column) {
        return batch.stream().map(column).toArray(byte[][]::new);
    }
}
