package dev.onceward.handler;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** What a handler decided. It is stored, and every retry of the request gets it again. */
public sealed interface Outcome<R> {

    static <R> Outcome<R> succeeded(R result) {
        return new Succeeded<>(result);
    }

    /**
     * A final refusal for a business reason, answered with 422 unless {@link #withStatus} chooses another.
     *
     * @param code a word that clients can switch on, such as {@code insufficient-funds}
     * @param detail a sentence that the caller may read
     */
    static <R> Outcome<R> rejected(String code, String detail) {
        return new Rejected<>(code, detail);
    }

    /** This rejection, answered with 402, 404, 409 or 422. It throws for a success. */
    default <T> Outcome<T> withStatus(int status) {
        Rejected<R> rejection = asRejection();
        return new Rejected<>(rejection.code(), rejection.detail(), status, rejection.members());
    }

    /** This rejection, with a further member in its problem. The value is stored as JSON. It throws for a success. */
    default <T> Outcome<T> with(String name, @Nullable Object value) {
        Rejected<R> rejection = asRejection();
        Map<String, @Nullable Object> members = new LinkedHashMap<>(rejection.members());
        members.put(name, value);
        return new Rejected<>(rejection.code(), rejection.detail(), rejection.status(), members);
    }

    private Rejected<R> asRejection() {
        Assert.state(this instanceof Rejected, "Only a rejection has a status and members");
        return (Rejected<R>) this;
    }

    /** A success with its result converted, or the same rejection. */
    default <T> Outcome<T> map(Function<R, T> convert) {
        if (this instanceof Rejected<R> rejection) {
            return rejection.withStatus(rejection.status());
        }
        return succeeded(convert.apply(((Succeeded<R>) this).result()));
    }

    record Succeeded<R>(R result) implements Outcome<R> {
        public Succeeded {
            requireNonNull(result, "A success needs a result");
        }
    }

    /**
     * A refusal.
     *
     * @param members those of its problem beyond the {@link #STANDARD_MEMBERS}
     */
    record Rejected<R>(String code, String detail, int status, Map<String, @Nullable Object> members)
            implements Outcome<R> {
        /** What the problem of every rejection holds. */
        public static final Set<String> STANDARD_MEMBERS =
                Set.of("type", "title", "status", "detail", "code", "retryable", "state");

        // Clients take the others for a refusal that stored nothing, or for a reason to retry.
        private static final Set<Integer> STATUSES = Set.of(402, 404, 409, 422);

        public Rejected {
            Assert.hasText(code, "A rejection needs a code");
            Assert.isTrue(
                    STATUSES.contains(status), () -> "A rejection's status is 402, 404, 409 or 422, not " + status);
            members.keySet()
                    .forEach(name -> Assert.isTrue(
                            !STANDARD_MEMBERS.contains(name),
                            () -> "Every rejection has the member '" + name + "'. Choose another name."));
            members = Collections.unmodifiableMap(new LinkedHashMap<>(members));
        }

        public Rejected(String code, String detail) {
            this(code, detail, 422, Map.of());
        }
    }
}
