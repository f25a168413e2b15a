package com.example.wallet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onceward.client.OncewardClient;
import dev.onceward.client.RemoteType;
import dev.onceward.client.Result;
import dev.onceward.handler.Caller;
import dev.onceward.testkit.EmbeddedServers;
import java.net.URI;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;

/** The whole way: HTTP, PostgreSQL, Kafka and the handler. */
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@ContextConfiguration(initializers = EmbeddedServers.class)
class OverHttpTest {
    private static final RemoteType<Deposit, Balance> DEPOSITS =
            new RemoteType<>("deposit", "/deposits", Deposit.class, Balance.class);

    @LocalServerPort
    int port;

    @Test
    void aDepositThatIsSentTwiceCountsOnce() {
        URI api = URI.create("http://127.0.0.1:" + port);
        String token = EmbeddedServers.token(new Caller("acme", "alice"));
        OncewardClient client = OncewardClient.of(api, () -> token);
        var deposit = new Deposit(UUID.randomUUID(), 100);

        Result<Balance> first = client.submit(DEPOSITS, deposit);
        assertThat(first).isInstanceOf(Result.Succeeded.class);
        assertThat(client.submit(DEPOSITS, first.key(), deposit)).isEqualTo(first);

        var balance = RestClient.create(api).get().uri("/wallets/{id}", deposit.wallet());
        assertThatThrownBy(() -> balance.retrieve().toBodilessEntity())
                .isInstanceOf(HttpClientErrorException.Unauthorized.class);
        assertThat(balance.header("Authorization", "Bearer " + token).retrieve().body(Balance.class))
                .isEqualTo(new Balance(100));
    }
}
