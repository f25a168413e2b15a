package dev.onceward.bench.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.onceward.embedded.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * One spell of load. The clients share the cores with the systems under test, so they are one thread on raw sockets: an
 * HTTP library would cost as much as the API does. Latency counts from when a request was meant to leave.
 */
public final class Load {
    /** The pause before each poll. The API's hint of one second would cap 1,000 clients at 1,000 orders a second. */
    public static final Duration POLL_PAUSE = Duration.ofMillis(25);

    // Longer than the 25 s for which a request may wait for its result.
    static final Duration MAX_OVERRUN = Duration.ofSeconds(40);

    private final Work work;
    private final Schedule schedule;
    private final Requests requests;
    private final ByteBuffer incoming = ByteBuffer.allocate(64 * 1024);
    private final Deque<Client> free = new ArrayDeque<>();
    private final Deque<Client> pausing = new ArrayDeque<>();
    private final LongStream.Builder latencies = LongStream.builder();
    private final Map<Integer, Long> unexpected = new TreeMap<>();
    private long start;
    private long begun;
    private long done;
    private long polls;
    private long orders;

    Load(Work work, Schedule schedule) {
        this.work = work;
        this.schedule = schedule;
        requests = new Requests(work);
    }

    Tally run(int port, int clients) {
        try (Selector selector = Selector.open()) {
            try {
                while (free.size() < clients) {
                    free.add(new Client(selector, port));
                }
                start = System.nanoTime();
                exchange(selector, clients);
                double seconds = now() / 1e9;
                long[] sorted = latencies.build().sorted().toArray();
                return new Tally(done, polls, orders, orders * work.items(), unexpected, seconds, sorted);
            } finally {
                for (SelectionKey key : List.copyOf(selector.keys())) {
                    key.channel().close();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void exchange(Selector selector, int clients) throws IOException {
        sendWhatIsDue();
        while (free.size() < clients || schedule.includes(begun, now())) {
            Assert.state(now() < schedule.end() + MAX_OVERRUN.toNanos(), "The system stopped answering.");
            selector.select(schedule.isPaced() || !pausing.isEmpty() ? 1 : 1_000);
            for (SelectionKey ready : selector.selectedKeys()) {
                ((Client) ready.attachment()).receive();
                sendWhatIsDue();
            }
            selector.selectedKeys().clear();
            sendWhatIsDue();
        }
    }

    private void sendWhatIsDue() throws IOException {
        long now = now();
        while (!pausing.isEmpty() && pausing.getFirst().pollAt <= now) {
            pausing.removeFirst().poll();
        }
        while (!free.isEmpty() && schedule.includes(begun, now) && schedule.dueAt(begun, now) <= now) {
            free.pop().begin(begun, schedule.dueAt(begun, now));
            begun++;
        }
    }

    private long now() {
        return System.nanoTime() - start;
    }

    private final class Client {
        private final Selector selector;
        private final int port;
        private final SocketChannel channel;
        private Response response = Response.NONE;
        private @Nullable String location;
        private long number;
        private long dueAt;
        private long pollAt;

        Client(Selector selector, int port) throws IOException {
            this.selector = selector;
            this.port = port;
            channel = SocketChannel.open(Ports.address(port));
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void begin(long number, long dueAt) throws IOException {
            this.number = number;
            this.dueAt = dueAt;
            location = null;
            send(requests.first(number));
        }

        void poll() throws IOException {
            Assert.state(location != null, "Only an accepted command is polled.");
            polls++;
            send(requests.get(location, number));
        }

        void receive() throws IOException {
            int length = channel.read(incoming.clear());
            Assert.state(length >= 0, "The system closed a connection.");
            response = response.followedBy(new String(incoming.array(), 0, length, ISO_8859_1));
            if (response.isWhole()) {
                actOn(response);
                response = Response.NONE;
            }
        }

        private void actOn(Response answer) throws IOException {
            int status = answer.status();
            boolean polled = location != null;
            if (status == 201 || status == 202) {
                orders++;
            }
            if (polled ? status != 200 : !work.manner().expects(status)) {
                unexpected.merge(status, 1L, Long::sum);
            } else if (work.manner() == Manner.POLL && (polled ? !answer.isFinal() : status == 202)) {
                location = polled ? location : answer.location();
                pollAt = now() + POLL_PAUSE.toNanos();
                pausing.addLast(this);
                return;
            } else {
                done++;
                latencies.add(now() - dueAt);
            }
            free.push(answer.endsConnection() ? successor() : this);
        }

        private Client successor() throws IOException {
            channel.close();
            return new Client(selector, port);
        }

        private void send(ByteBuffer request) throws IOException {
            while (request.hasRemaining()) {
                channel.write(request);
            }
        }
    }
}
