package dev.onceward.api.http;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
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

    // What fits the container's buffer, so that writing it cannot block.
    private static final int SMALL_ANSWER_BYTES = 8 * 1024;

    /** A future that completes once the request's first thread has left all filters. */
    public static final String DISPATCH_ENDED = Exchange.class.getName() + ".dispatchEnded";

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AsyncContext context;
    private final Asking asking;
    private final Capacity capacity;
    private final Refusals refusals;

    private final @Nullable CompletableFuture<?> dispatchEnded;
    private final boolean admitted;
    private final BodyArrival body;
    private volatile @Nullable Answer heldRefusal;
    private boolean holdsShare;
    private int heldBytes;
    private boolean answered;
    private boolean ended;

    /** Also if there is no room for it, so that its refusal holds no thread either. */
    public static Exchange open(
            HttpServletRequest request, HttpServletResponse response, Capacity capacity, Refusals refusals)
            throws IOException {
        var exchange = new Exchange(request, response, capacity, refusals);
        exchange.context.setTimeout(MAX_AGE.toMillis());
        exchange.context.addListener(exchange);
        return exchange;
    }

    private Exchange(HttpServletRequest request, HttpServletResponse response, Capacity capacity, Refusals refusals)
            throws IOException {
        this.request = request;
        this.response = response;
        this.capacity = capacity;
        this.refusals = refusals;
        asking = Asking.of(request);
        dispatchEnded = (CompletableFuture<?>) request.getAttribute(DISPATCH_ENDED);

        body = new BodyArrival(request.getInputStream().isFinished(), capacity.arriving, this::giveWay);
        context = request.startAsync();
        admitted = capacity.tryEnter();
        holdsShare = admitted;
    }

    /** Whether there was room for it. */
    public boolean isAdmitted() {
        return admitted;
    }

    /** Only for the container's threads. */
    public HttpServletRequest request() {
        return request;
    }

    public Asking asking() {
        return asking;
    }

    /** How long the client wants to wait for a final answer. */
    public Duration patience() {
        return asking.patienceOr(Duration.ZERO);
    }

    /** Runs a task on one of the container's threads. */
    public void onContainerThread(Runnable task) {
        context.start(task);
    }

    /** Counts bytes against the capacity until the exchange ends. False if they do not fit. */
    boolean hold(int bytes) {
        // Outside our lock, as making room takes another exchange's.
        if (!capacity.tryHold(bytes)) {
            return false;
        }
        synchronized (this) {
            if (holdsShare) {
                heldBytes += bytes;
                return true;
            }
        }
        capacity.release(0, bytes);
        return false;
    }

    BodyArrival body() {
        return body;
    }

    /** Ends a request that is too slow to arrive. */
    private void giveWay() {
        releaseShare();
        answer(requireNonNullElse(heldRefusal, Refusal.requestTimeout().answer()));
    }

    /** Never blocks. Only the first answer counts. */
    public void answer(Answer answer) {
        // A filter of the application's, such as Spring Security's, may still be writing headers on that thread.
        if (dispatchEnded != null && !dispatchEnded.isDone()) {
            dispatchEnded.thenRun(() -> answer(answer));
            return;
        }
        try {
            boolean isHeld = answer.body().length >= SMALL_ANSWER_BYTES && hold(answer.body().length);
            begin(answer, isHeld).run();
        } catch (IOException | IllegalStateException expected) {
            // The client has gone, and the container has ended the request.
        }
    }

    /**
     * Reads the body off, for a short time, and answers after that: closing on unread bytes would reset the connection
     * under the answer. Only for the container's threads.
     */
    public void refuseUnread(Answer refusal) {
        heldRefusal = refusal;
        try {
            if (body.isUntouched()) {
                context.setTimeout(MAX_REFUSED_AGE.toMillis());
            }
        } catch (IllegalStateException expected) {
            // As above.
        }
        discardUntouchedBody().whenComplete((nothing, failure) -> answer(refusal));
    }

    /** For a request whose body nobody wants. Only for the container's threads. */
    public CompletableFuture<?> discardUntouchedBody() {
        try {
            return body.isUntouched() ? RequestBody.discard(this) : completedFuture(true);
        } catch (IOException | IllegalStateException gone) {
            return failedFuture(gone);
        }
    }

    private synchronized void releaseShare() {
        if (holdsShare) {
            holdsShare = false;
            capacity.release(1, heldBytes);
        }
    }

    // Under the lock the container cannot end the request and reuse its response. The step that is returned takes the
    // container's own locks, so it runs outside ours.
    private synchronized Runnable begin(Answer answer, boolean isHeld) throws IOException {
        if (answered || ended) {
            return () -> {};
        }
        answered = true;
        // Else the container would wait for the rest of the body on one of its threads. A client that was refused for
        // want of room also frees its connection for the next.
        if (!body.isRead() || !admitted) {
            response.setHeader(HttpHeaders.CONNECTION, "close");
        }
        if (isHeld) {
            return () -> context.start(() -> writeAsClientReads(answer));
        }
        refusals.count(
                        answer.body().length < SMALL_ANSWER_BYTES
                                ? answer
                                : Refusal.busy().answer())
                .writeTo(response);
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
    public void onComplete(AsyncEvent event) {
        synchronized (this) {
            ended = true;
        }
        releaseShare();
        body.stopWaiting();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        giveWay();
    }

    @Override
    public void onError(AsyncEvent event) {
        onComplete(event);
        try {
            context.complete();
        } catch (IllegalStateException expected) {
            // The body's reader heard of it first, and has answered.
        }
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
