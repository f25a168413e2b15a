package dev.onceward.api.endpoints;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.caller.Identity;
import dev.onceward.api.caller.TypeScopes;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.KeyHeader;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.http.RequestBody;
import dev.onceward.handler.CommandType;
import dev.onceward.intake.Intake;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.ScopedKey;
import io.micrometer.tracing.Span;
import java.util.concurrent.CompletableFuture;

/** The POST of one command type. */
public final class SubmitEndpoint implements Endpoint {

    private final CommandType<?, ?> type;
    private final TypeScopes scopes;
    private final Intake intake;
    private final Answers answers;
    private final Traces traces;
    private final String spanName;

    public SubmitEndpoint(CommandType<?, ?> type, TypeScopes scopes, Intake intake, Answers answers, Traces traces) {
        this.type = type;
        this.scopes = scopes;
        this.intake = intake;
        this.answers = answers;
        this.traces = traces;
        spanName = "POST " + type.path();
    }

    @Override
    public CompletableFuture<Answer> answer(Exchange exchange, Identity identity) {
        scopes.require(identity, type.name());
        var key = new ScopedKey(identity.caller(), type.name(), KeyHeader.of(exchange.request()));
        TraceHeaders received = TraceHeaders.w3c(exchange.request()::getHeader);
        CompletableFuture<byte[]> arriving = RequestBody.read(exchange);
        Span span = traces.serve(spanName, exchange.request()::getHeader);
        CompletableFuture<Answer> answer = arriving.thenCompose(body -> submit(exchange, key, body, span, received));
        return span.isNoop()
                ? answer
                : answer.exceptionally(Refusal::answerTo)
                        .whenComplete((sent, never) -> span.tag("http.response.status_code", sent.status())
                                .end());
    }

    private CompletableFuture<Answer> submit(
            Exchange exchange, ScopedKey key, byte[] body, Span span, TraceHeaders received) {
        var request = new Intake.Request(
                type,
                key,
                body,
                traces.handOn(span, received),
                !exchange.patience().isZero());
        return intake.submit(request).thenCompose(receipt -> {
            if (!span.isNoop()) {
                span.tag("onceward.command.id", receipt.record().id().toString());
            }
            return answer(exchange, receipt);
        });
    }

    private CompletableFuture<Answer> answer(Exchange exchange, Intake.Receipt receipt) {
        CommandRecord record = receipt.record();
        if (receipt.match() == Intake.Match.KEY_REUSED) {

            return completedFuture(
                    Answers.about(record, exchange.asking(), Refusal.keyReused().answer()));
        }
        boolean isNew = receipt.match() == Intake.Match.NEW;

        return intake.await(record, exchange.patience())
                .thenApply(latest -> answers.toSubmission(latest, isNew, exchange.asking()));
    }
}
