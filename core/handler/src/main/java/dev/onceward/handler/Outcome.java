package dev.onceward.handler;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.springframework.util.Assert;

/** What a handler decided. It is stored, and every retry of the request gets it again. */
public sealed interface Outcome<R> {

    static <R> Outcome<R> succeeded(R result) {
        return new Succeeded<>(result);
    }

    /**
     * A final refusal for a business reason, answered with 422.
     *
     * @param code a word that clients can switch on, such as {@code insufficient-funds}
     * @param detail a sentence that the caller may read
     */
    static <R> Outcome<R> rejected(String code, String detail) {
        return new Rejected<>(code, detail);
    }

    /** A success with its result converted, or the same rejection. */
    default <T> Outcome<T> map(Function<R, T> convert) {
        if (this instanceof Rejected<R> rejection) {
            return rejected(rejection.code(), rejection.detail());
        }
        return succeeded(convert.apply(((Succeeded<R>) this).result()));
    }

    record Succeeded<R>(R result) implements Outcome<R> {
        public Succeeded {
            requireNonNull(result, "A success needs a result");
        }
    }

    record Rejected<R>(String code, String detail) implements Outcome<R> {
        public Rejected {
            Assert.hasText(code, "A rejection needs a code");
        }
    }
}
