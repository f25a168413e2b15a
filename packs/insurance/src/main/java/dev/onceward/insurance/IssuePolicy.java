package dev.onceward.insurance;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import java.util.UUID;

/** Turns a quote into a policy. A quote gets at most one policy, even from requests with different keys. */
public record IssuePolicy(@NotNull UUID quoteId) {
    public static final CommandType<IssuePolicy, Result> TYPE =
            CommandType.of("issue-policy", "/policies", IssuePolicy.class, Result.class);

    public record Result(UUID policyId, String policyNumber) {}
}
