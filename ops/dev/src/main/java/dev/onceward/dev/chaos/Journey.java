package dev.onceward.dev.chaos;

import dev.onceward.client.OncewardClient;
import dev.onceward.client.RemoteType;
import dev.onceward.client.Result;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A customer, a quote, a policy and a payment. It ends early at a refusal, a lasting doubt, or a lossy failover. */
record Journey(int number, String key, History history, Supplier<OncewardClient> client) {

    void make() {
        step("create-customer", "/customers", Map.of("name", "Ada", "nationalId", "n" + number), "customerId")
                .flatMap(customer ->
                        step("start-quote", "/quotes", Map.of("customerId", customer, "branch", "casco"), "quoteId"))
                .flatMap(quote -> step("issue-policy", "/policies", Map.of("quoteId", quote), "policyId"))
                .ifPresent(policy ->
                        step("collect-payment", "/payments", Map.of("policyId", policy, "amount", 1_000), "paymentId"));
    }

    private Optional<String> step(String name, String path, Object payload, String idMember) {
        Result<JsonNode> result = Clients.insist(
                client, new RemoteType<>(name, path, Object.class, JsonNode.class), key, payload, history::wasSetAside);
        history.onlyPromisedAnswers.check(
                !(result instanceof Result.Rejected<JsonNode> rejected)
                        || rejected.code().endsWith("-declined")
                        || (rejected.code().endsWith("-not-found") && lostAnEarlierStep()),
                result::toString);
        return result instanceof Result.Succeeded<JsonNode> succeeded
                ? Optional.of(succeeded.result().path(idMember).asString())
                : Optional.empty();
    }

    private boolean lostAnEarlierStep() {
        return Stream.of("create-customer", "start-quote", "issue-policy")
                .anyMatch(type -> history.lostItsOutcome(number, type));
    }
}
