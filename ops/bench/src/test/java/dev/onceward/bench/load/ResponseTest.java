package dev.onceward.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResponseTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 201 \r\nContent-Length: 2\r\n\r\n{}",
                "HTTP/1.1 201 \r\nTransfer-Encoding: chunked\r\nRetry-After: 0\r\n\r\n2\r\n{}\r\n0\r\n\r\n"
            })
    void isWholeOnlyWithItsLastByte(String text) {
        for (int length = 0; length <= text.length(); length++) {
            assertThat(new Response(text.substring(0, length)).isWhole()).isEqualTo(length == text.length());
        }
    }

    @Test
    void aSuccessMayEndItsConnection() {
        assertThat(new Response("HTTP/1.1 201 \r\nConnection: close\r\n\r\n").endsConnection())
                .isTrue();
        assertThat(new Response("HTTP/1.1 201 \r\n\r\n").endsConnection()).isFalse();
    }
}
