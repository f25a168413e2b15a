package dev.onceward.systemtests.operating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Site;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class StartingTest {
    @AutoClose
    private static final Site SITE = new Site();

    @ParameterizedTest
    @CsvSource({
        "api, spring.security.oauth2.resourceserver.jwt.audiences, '', jwt.audiences",
        "api, spring.security.oauth2.resourceserver.jwt.issuer-uri, '', jwt.issuer-uri",
        "api, spring.security.oauth2.resourceserver.jwt.public-key-location, '', need a key source",
        "api, onceward.caller.required-scopes.create-ordre, a, names none of the types",
        "processor, spring.kafka.properties.acks, 1, cannot work with spring.kafka.properties.acks=1",
        "processor, onceward.retention.keys, 1d, must be at least onceward.retention.results",
        "processor, onceward.handlers.atempts, 3, onceward.handlers.atempts",
        "processor, onceward.handlers.types.create-ordre.attempts, 3, names none of the handled types"
    })
    void aBadSettingStopsTheStartAndIsNamed(String module, String setting, String value, String message) {
        Launch launch = SITE.launch.with(setting, value);
        Service service = module.equals("api") ? SITE.api(launch) : SITE.processor(launch);
        assertThat(service.awaitExit()).isNotZero();
        assertThat(service.log()).contains(message);
    }
}
