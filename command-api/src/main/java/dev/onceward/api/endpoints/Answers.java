package dev.onceward.api.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Asking;
import dev.onceward.api.http.Refusal;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Ending;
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

    /**
     * The answer to a request that submitted the command.
     *
     * @param isNew whether that request made the record
     */
    public Answer toSubmission(CommandRecord record, boolean isNew, Asking asking) {
        byte[] stored = record.body();
        Answer answer;
        if (!record.state().isFinal()) {
            answer = Answer.json(202, json(out -> writeStatus(record, out)));
        } else if (stored == null) {
            answer = Refusal.resultExpired(record.state()).answer();
        } else if (record.state() == State.REJECTED) {
            answer = Answer.outcome(Ending.rejectionIn(stored).status(), stored);
        } else {
            answer = Answer.json(isNew ? 201 : 200, stored);
        }
        if (!isNew) {
            answer.header("Idempotent-Replayed", "true");
        }
        return afterWaiting(asking, withTimes(record, about(record, asking, answer)));
    }

    Answer status(CommandRecord record, Asking asking) {
        return status(200, record, asking);
    }

    Answer toCancellation(CommandRecord record, Asking asking) {
        return status(record.state().isFinal() ? 200 : 202, record, asking);
    }

    private Answer status(int code, CommandRecord record, Asking asking) {
        return withTimes(record, about(record, asking, Answer.json(code, json(out -> writeStatus(record, out)))));
    }

    Answer page(List<CommandRecord> records, @Nullable UUID next) {
        return Answer.json(200, json(out -> {
            out.writeStartObject().writeArrayPropertyStart("items");
            records.forEach(record -> writeStatus(record, out));
            out.writeEndArray().writePOJOProperty("next", next).writeEndObject();
        }));
    }

    static Answer about(CommandRecord record, Asking asking, Answer answer) {
        return about(record.id(), asking, answer);
    }

    public static Answer about(UUID id, Asking asking, Answer answer) {
        return answer.header(HttpHeaders.LOCATION, asking.contextPath() + "/commands/" + id);
    }

    static Answer afterWaiting(Asking asking, Answer answer) {
        Duration wait = asking.preferredWait();
        return wait == null ? answer : answer.header("Preference-Applied", "wait=" + wait.toSeconds());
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
