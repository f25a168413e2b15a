package dev.onceward.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.Provider;
import dev.onceward.schema.CallState.Step;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallStateTest {
    private static final Duration LEASE = Duration.ofSeconds(12);

    @ParameterizedTest
    @CsvSource(textBlock = """
            # in doubt for, deduplicates for, can be asked, resend allowed, lapses, step
                    , PT0S,  false, false,  0, CALL
                PT0S, PT0S,  false, false,  0, WAIT_FOR_OPERATOR
                P30D, PT0S,  false, true,   0, CALL
                PT1S, PT0S,  true,  false,  0, LOOK_UP
               PT48S, PT60S, true,  false,  0, CALL
               PT49S, PT60S, true,  false,  0, LOOK_UP
               PT49S, PT60S, false, false,  0, WAIT_FOR_OPERATOR
                PT1S, PT60S, true,  false, 10, WAIT_FOR_OPERATOR
            """)
    void aCallInDoubtIsRepeatedOnlyWhereThatIsSafe(
            @Nullable Duration inDoubtFor,
            Duration deduplication,
            boolean canBeAsked,
            boolean resendAllowed,
            int lapses,
            Step step) {
        var call = new CallState(State.PENDING, true, resendAllowed, inDoubtFor, Duration.ZERO, lapses, null, false);
        assertThat(call.next(new Provider<>(String.class, deduplication, canBeAsked, null), LEASE, 10))
                .isEqualTo(step);
    }
}
