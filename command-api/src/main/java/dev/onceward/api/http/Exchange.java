package dev.onceward.api.http;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * An open request that holds no thread. It gets one answer, from whichever thread has it, and gives back its share of
 * the {@link Capacity} however it ends.
 */
public final class Exchange implements AsyncListener {
    // A last resort, for a client that never ends its body. Every step after that has a shorter limit of its own.
    private static final Duration MAX_AGE = Preferences.MAX_WAIT.plusSeconds(20);

    // A request that has been refused, perhaps for want of a token, keeps its place only this long.
    private static final Duration MAX_REFUSED_AGE = Duration.ofSeconds(3);

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AsyncContext context;
    private final String contextPath;
    private final Capacity capacity;
    private final Refusals refusals;
    private final boolean waits;
    private final @Nullable Duration preferredWait;
    private int heldBytes;
    private boolean answered;
    private volatile @Nullable Answer heldRefusal;
    private boolean ended;

    /** Throws a {@link Refusal} if there is no room for it. */
    public static Exchange open(
            HttpServletRequest request, HttpServletResponse response, Capacity capacity, Refusals refusals) {
        Duration wait = Preferences.wait(Collections.list(request.getHeaders("Prefer")));
        boolean waits = wait != null && !wait.isZero();
        if (!capacity.tryEnter(waits)) {
            throw Refusal.busy();
        }
        var exchange = new Exchange(request, response, capacity, refusals, waits, wait);
        exchange.context.setTimeout(MAX_AGE.toMillis());
        exchange.context.addListener(exchange);
        return exchange;
    }

    private Exchange(
            HttpServletRequest request,
            HttpServletResponse response,
            Capacity capacity,
            Refusals refusals,
            boolean waits,
            @Nullable Duration preferredWait) {
        this.request = request;
        this.response = response;
        this.capacity = capacity;
        this.refusals = refusals;
        this.waits = waits;
        this.preferredWait = preferredWait;
        contextPath = request.getContextPath();
        context = request.startAsync();
    }

    /** Only for the container's threads. */
    public HttpServletRequest request() {
        return request;
    }

    public String contextPath() {
        return contextPath;
    }

    public Optional<Duration> preferredWait() {
        return Optional.ofNullable(preferredWait);
    }

    /** How long the client wants to wait for a final answer. */
    public Duration patience() {
        return requireNonNullElse(preferredWait, Duration.ZERO);
    }

    /** Runs a task on one of the container's threads. */
    public void onContainerThread(Runnable task) {
        context.start(task);
    }

    /** Counts bytes against the capacity until the exchange ends. False if they do not fit. */
    synchronized boolean hold(int bytes) {
        if (ended || !capacity.bodyBytes.tryAcquire(bytes)) {
            return false;
        }
        heldBytes += bytes;
        return true;
    }

    /** Never blocks. Only the first answer counts. */
    public void answer(Answer answer) {
        try {
            begin(answer).run();
        } catch (IOException | IllegalStateException expected) {
            // The client has gone, and the container has ended the request.
        }
    }

    /**
     * Reads the body off, for a short time, and answers after that: closing on unread bytes would reset the connection
     * under the answer. Only for the container's threads.
     */
    public void refuseUnread(Answer refusal) {
        try {
            if (request.getInputStream().isFinished()) {
                answer(refusal);
                return;
            }
            heldRefusal = refusal.header(HttpHeaders.CONNECTION, "close");
            context.setTimeout(MAX_REFUSED_AGE.toMillis());
            RequestBody.discard(this).whenComplete((nothing, failure) -> answer(refusal));
        } catch (IOException | IllegalStateException expected) {
            // As above.
        }
    }

    // Under the lock the container cannot end the request and reuse its response. The step that is returned takes the
    // container's own locks, so it runs outside ours.
    private synchronized Runnable begin(Answer answer) throws IOException {
        if (answered || ended) {
            return () -> {};
        }
        answered = true;
        boolean fitsBuffer = answer.body().length < response.getBufferSize();
        if (!fitsBuffer && hold(answer.body().length)) {
            return () -> context.start(() -> writeAsClientReads(answer));
        }
        refusals.count(fitsBuffer ? answer : Refusal.busy().answer()).writeTo(response);
        return context::complete;
    }

    private void writeAsClientReads(Answer answer) {
        try {
            refusals.count(answer).writeHead(response);
            response.setContentLength(answer.body().length);
            ServletOutputStream out = response.getOutputStream();
            out.setWriteListener(new WriteListener() {
                private boolean written;

                @Override
                public void onWritePossible() throws IOException {
                    if (!written) {
                        written = true;
                        out.write(answer.body());
                    }
                    if (out.isReady()) {
                        context.complete();
                    }
                }

                @Override
                public void onError(Throwable failure) {
                    context.complete();
                }
            });
        } catch (IOException | IllegalStateException expected) {
            // As above.
        }
    }

    @Override
    public synchronized void onComplete(AsyncEvent event) {
        if (!ended) {
            ended = true;
            capacity.leave(waits);
            capacity.bodyBytes.release(heldBytes);
        }
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        Answer refusal = heldRefusal;
        if (refusal != null) {
            answer(refusal);
        } else {
            answer(Refusal.unavailable("The request took too long to arrive.").answer());
        }
    }

    @Override
    public void onError(AsyncEvent event) {
        onComplete(event);
        context.complete();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
