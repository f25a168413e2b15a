package dev.onceward.systemtests.external;

import static dev.onceward.systemtests.fixture.Requests.newKey;

import dev.onceward.dev.insurer.Ledger;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.Site;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;

/** These tests share an API, a processor and an insurer, and keep apart by their keys. */
abstract class WithAgency {
    static final Agency AGENCY = new Agency();
    static final Site SITE = AGENCY.site;
    static final Service PROCESSOR = SITE.processor(AGENCY.launch
                    .with("onceward.insurance.policy-settling-time", "1h")
                    .with("onceward.retention.purge-interval", "200ms")
                    .with("onceward.handlers.attempts", 2))
            .awaitReady();

    final Ledger ledger = AGENCY.insurer.ledger();
    final ApiClient client = Site.client(AGENCY.api);
    final ApiClient waiting = client.waiting(25);
    final String key = newKey();

    @AfterEach
    void mendTheInsurer() {
        AGENCY.insurer.usually(() -> Mischief.NONE, Duration.ZERO);
        AGENCY.insurer.comeBack();
    }
}
