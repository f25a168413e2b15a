package dev.onceward.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.onceward.runtime.http.BodyLimits;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** Reads a JSON body as it arrives, so that a slow client holds no thread, and only the bytes that it has sent. */
public final class RequestBody implements ReadListener {
    // The size of Tomcat's own buffer.
    private static final int CHUNK_BYTES = 8 * 1024;

    private final Exchange exchange;
    private final ServletInputStream in;
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();
    private final CompletableFuture<byte[]> body = new CompletableFuture<>();

    private int readBytes;
    private @Nullable Refusal refusal;

    private RequestBody(Exchange exchange, ServletInputStream in) {
        this.exchange = exchange;
        this.in = in;
    }

    /** Completes on one of the container's threads. */
    public static CompletableFuture<byte[]> read(Exchange exchange) {
        HttpServletRequest request = exchange.request();
        String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
        if (!isJsonInUtf8(request.getContentType()) || (encoding != null && !encoding.equalsIgnoreCase("identity"))) {
            throw Refusal.mediaTypeUnsupported();
        }
        long length = request.getContentLengthLong();
        if (length > BodyLimits.MAX_REQUEST_BYTES) {
            throw Refusal.bodyTooLarge();
        }
        try {
            ServletInputStream in = request.getInputStream();
            var reader = new RequestBody(exchange, in);
            // Most bodies come in one packet with their headers. A listener would cost them a second dispatch.
            if (length > 0 && length <= CHUNK_BYTES && in.available() > 0) {
                reader.readChunk(new byte[(int) length]);
            }
            if (in.isFinished()) {
                reader.onAllDataRead();
            } else if (!reader.body.isDone()) {
                reader.listen();
            }
            return reader.body;
        } catch (IOException e) {
            throw Refusal.requestTimeout();
        }
    }

    /** Reads the body of a request that has been refused, and keeps none of it. */
    static CompletableFuture<?> discard(Exchange exchange) throws IOException {
        ServletInputStream in = exchange.request().getInputStream();
        var reader = new RequestBody(exchange, in);
        reader.refusal = Refusal.busy();
        reader.listen();
        return reader.body;
    }

    private void listen() {
        exchange.body().start(exchange.isAdmitted());
        in.setReadListener(this);
    }

    @Override
    public void onDataAvailable() throws IOException {
        exchange.body().awaitNextBytes();
        byte[] chunk = new byte[CHUNK_BYTES];
        while (!body.isDone() && !in.isFinished() && in.isReady()) {
            readChunk(chunk);
        }
    }

    private void readChunk(byte[] chunk) throws IOException {
        int length = Math.max(in.read(chunk), 0);
        readBytes += length;
        if (readBytes > BodyLimits.MAX_READ_BYTES) {
            body.completeExceptionally(Refusal.bodyTooLarge());
        } else if (readBytes > BodyLimits.MAX_REQUEST_BYTES) {
            refusal = Refusal.bodyTooLarge();
        } else if (refusal == null && exchange.hold(2 * length)) { // A growing buffer may be twice its content.
            received.write(chunk, 0, length);
        } else {
            refusal = Refusal.busy();
        }
    }

    @Override
    public void onAllDataRead() {
        exchange.body().finish();
        if (refusal == null) {
            body.complete(received.toByteArray());
        } else {
            body.completeExceptionally(refusal);
        }
    }

    @Override
    public void onError(Throwable failure) {
        body.completeExceptionally(Refusal.requestTimeout());
    }

    private static boolean isJsonInUtf8(@Nullable String contentType) {
        try {
            MediaType type = MediaType.parseMediaType(requireNonNullElse(contentType, ""));
            return type.equalsTypeAndSubtype(MediaType.APPLICATION_JSON)
                    && UTF_8.equals(requireNonNullElse(type.getCharset(), UTF_8));
        } catch (InvalidMediaTypeException e) {
            return false;
        }
    }
}
