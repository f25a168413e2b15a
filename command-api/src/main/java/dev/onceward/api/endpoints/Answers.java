package dev.onceward.api.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.Refusal;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.State;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import tools.jackson.core.JsonGenerator;

/** Turns a record into an answer. A stored result or problem goes out as the bytes that were stored. */
public final class Answers {
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private final Duration resultRetention;

    public Answers(Duration resultRetention) {
        this.resultRetention = resultRetention;
    }

    /** @param isNew whether the request that is being answered made the record */
    Answer toSubmission(CommandRecord record, boolean isNew, Exchange exchange) {
        byte[] stored = record.body();
        Answer answer;
        if (!record.state().isFinal()) {
            answer = Answer.json(202, json(out -> writeStatus(record, out)));
        } else if (stored == null) {
            answer = Refusal.resultExpired(record.state()).answer();
        } else if (record.state() == State.REJECTED) {
            answer = Answer.json(422, stored);
        } else {
            answer = Answer.json(isNew ? 201 : 200, stored);
        }
        if (!isNew) {
            answer.header("Idempotent-Replayed", "true");
        }
        return afterWaiting(exchange, withTimes(record, about(record, exchange, answer)));
    }

    Answer status(CommandRecord record, Exchange exchange) {
        return status(200, record, exchange);
    }

    Answer toCancellation(CommandRecord record, Exchange exchange) {
        return status(record.state().isFinal() ? 200 : 202, record, exchange);
    }

    private Answer status(int code, CommandRecord record, Exchange exchange) {
        return withTimes(record, about(record, exchange, Answer.json(code, json(out -> writeStatus(record, out)))));
    }

    Answer page(List<CommandRecord> records, @Nullable UUID next) {
        return Answer.json(200, json(out -> {
            out.writeStartObject().writeArrayPropertyStart("items");
            records.forEach(record -> writeStatus(record, out));
            out.writeEndArray().writePOJOProperty("next", next).writeEndObject();
        }));
    }

    static Answer about(CommandRecord record, Exchange exchange, Answer answer) {
        return answer.header(HttpHeaders.LOCATION, exchange.contextPath() + "/commands/" + record.id());
    }

    static Answer afterWaiting(Exchange exchange, Answer answer) {
        exchange.preferredWait().ifPresent(wait -> answer.header("Preference-Applied", "wait=" + wait.toSeconds()));
        return answer;
    }

    private Answer withTimes(CommandRecord record, Answer answer) {
        Instant completedAt = record.completedAt();
        if (completedAt == null) {
            return answer.retryAfter();
        }
        return record.body() == null
                ? answer
                : answer.header("Idempotency-Expires", HTTP_DATE.format(completedAt.plus(resultRetention)));
    }

    private void writeStatus(CommandRecord record, JsonGenerator out) {
        out.writeStartObject()
                .writeStringProperty("id", record.id().toString())
                .writeStringProperty("type", record.key().type())
                .writeStringProperty("key", record.key().key())
                .writeStringProperty("state", record.state().word())
                .writeBooleanProperty("final", record.state().isFinal())
                .writeNumberProperty("attempts", record.attempts())
                .writeStringProperty("createdAt", record.createdAt().toString());
        Instant completedAt = record.completedAt();
        byte[] stored = record.body();
        if (completedAt != null) {
            out.writeStringProperty("completedAt", completedAt.toString())
                    .writeStringProperty(
                            "expiresAt", completedAt.plus(resultRetention).toString());
            if (stored == null) {
                out.writeBooleanProperty("expired", true);
            } else {
                out.writeName(record.state() == State.SUCCEEDED ? "result" : "problem")
                        .writeRawValue(new String(stored, UTF_8));
            }
        }
        out.writeEndObject();
    }

    private static byte[] json(Consumer<JsonGenerator> content) {
        var bytes = new ByteArrayOutputStream(256);
        try (JsonGenerator out = Json.MAPPER.createGenerator(bytes)) {
            content.accept(out);
        }
        return bytes.toByteArray();
    }
}
