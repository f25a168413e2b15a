package dev.onceward.cli.chaos;

import dev.onceward.embedded.ApiClient.Reply;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;

/** A customer, a quote, a policy and a payment. It ends early at a refusal, or at a doubt that takes long to resolve. */
record Journey(int number, History history, BiFunction<String, String, Reply> post) {
    private static final int WAITS_IN_DOUBT = 1;

    void make() {
        step("/customers", "{\"name\":\"Ada\",\"nationalId\":\"" + number + "\"}", "/customerId")
                .flatMap(customer ->
                        step("/quotes", "{\"customerId\":\"" + customer + "\",\"branch\":\"casco\"}", "/quoteId"))
                .flatMap(quote -> step("/policies", "{\"quoteId\":\"" + quote + "\"}", "/policyId"))
                .ifPresent(
                        policy -> step("/payments", "{\"policyId\":\"" + policy + "\",\"amount\":1000}", "/paymentId"));
    }

    private Optional<String> step(String path, String body, String idPointer) {
        Reply reply = post.apply(path, body);
        UUID first = reply.status() < 400 ? reply.commandId() : null;
        for (int inDoubt = 0; reply.status() == 202 && inDoubt < WAITS_IN_DOUBT; ) {
            inDoubt += reply.text("/state").equals("awaiting_verification") ? 1 : 0;
            reply = post.apply(path, body);
        }
        Reply last = reply;
        boolean promised = last.status() <= 202 || last.text("/code").endsWith("-declined");
        history.onlyPromisedAnswers.check(promised, last::toString);
        history.oneAnswer.check(first == null || !promised || first.equals(last.commandId()), last::toString);
        return Optional.of(last.text(idPointer)).filter(id -> !id.isEmpty());
    }
}
