package dev.onceward.bench.load;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Patience;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

/**
 * Threads inside the application, which submit orders from code. One request starts them, and brings back their tally.
 *
 * @param inTransaction whether each order is submitted inside a transaction of its own
 */
public record Submitters(int threads, boolean inTransaction, String token) implements LoadClients {
    public static final String PATH = "/submitters";

    @Override
    public Tally run(int port, Duration time) {
        String spell = PATH + "?threads=" + threads + "&inTransaction=" + inTransaction + "&time=" + time;
        HttpRequest request = HttpRequest.newBuilder(ApiClient.onLoopback(port).resolve(spell))
                .header("Authorization", "Bearer " + token)
                .timeout(time.plus(Load.MAX_OVERRUN))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        HttpResponse<String> answer =
                Patience.unchecked(() -> ApiClient.HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
        Assert.state(answer.statusCode() == 200, () -> "The submitters failed, as the log shows: " + answer.body());
        return JsonMapper.shared().readValue(answer.body(), Tally.class);
    }
}
