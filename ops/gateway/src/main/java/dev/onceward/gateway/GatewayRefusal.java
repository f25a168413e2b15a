package dev.onceward.gateway;

import dev.onceward.runtime.http.Problem;

/** A request that the gateway does not send on. */
final class GatewayRefusal extends RuntimeException {
    private final transient Problem problem;

    GatewayRefusal(Problem problem) {
        super(problem.code(), null, false, false);
        this.problem = problem;
    }

    Problem problem() {
        return problem;
    }
}
