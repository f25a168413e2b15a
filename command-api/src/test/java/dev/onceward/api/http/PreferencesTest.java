package dev.onceward.api.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreferencesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wait=5                       | PT5S
            WAIT = 5                     | PT5S
            wait="5"                     | PT5S
            respond-async, wait=5; a=b   | PT5S
            wait=5, wait=9               | PT5S
            wait=0                       | PT0S
            wait=26                      | PT25S
            wait=99999999999999999999999 | PT25S
            wait=-1                      |
            wait=soon                    |
            await=5                      |
            """)
    void readsTheWait(String header, @Nullable Duration wait) {
        assertThat(Preferences.wait(List.of("return=minimal", header))).isEqualTo(wait);
    }
}
