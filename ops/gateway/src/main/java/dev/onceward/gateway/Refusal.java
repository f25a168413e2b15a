package dev.onceward.gateway;

import dev.onceward.schema.Problem;

/** A request that the gateway does not send on. */
final class Refusal extends RuntimeException {
    private final transient Problem problem;

    Refusal(Problem problem) {
        super(problem.code(), null, false, false);
        this.problem = problem;
    }

    Problem problem() {
        return problem;
    }
}
