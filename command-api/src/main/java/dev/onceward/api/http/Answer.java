package dev.onceward.api.http;

import dev.onceward.runtime.http.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpHeaders;

/** A status, headers, and a body in bytes. */
public final class Answer {
    private final int status;
    private final byte[] body;
    private final List<Map.Entry<String, String>> headers = new ArrayList<>(4);

    private boolean isOutcome;

    private Answer(int status, byte[] body) {
        this.status = status;
        this.body = body;
    }

    /** The body is a problem if the status is an error. */
    public static Answer json(int status, byte[] body) {
        return new Answer(status, body);
    }

    /** A stored rejection, which is no refusal of the request, whatever its status. */
    public static Answer outcome(int status, byte[] body) {
        var answer = new Answer(status, body);
        answer.isOutcome = true;
        return answer;
    }

    public static Answer problem(Problem problem) {
        Answer answer = new Answer(problem.status(), problem.toJson());
        return problem.isRetryable() ? answer.retryAfter() : answer;
    }

    public Answer header(String name, String value) {
        headers.add(Map.entry(name, value));
        return this;
    }

    public Answer retryAfter() {
        return header(HttpHeaders.RETRY_AFTER, "1");
    }

    /** Blocks if the body is larger than the response's buffer and the client is slow. */
    public void writeTo(HttpServletResponse response) throws IOException {
        writeHead(response);
        response.getOutputStream().write(body);
    }

    public int status() {
        return status;
    }

    boolean isRefusal() {
        return status >= 400 && !isOutcome;
    }

    public List<Map.Entry<String, String>> headers() {
        return headers;
    }

    byte[] body() {
        return body;
    }

    void writeHead(HttpServletResponse response) {
        response.setStatus(status);
        response.setContentType(status >= 400 ? "application/problem+json" : "application/json");
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        headers.forEach(header -> response.addHeader(header.getKey(), header.getValue()));
    }
}
