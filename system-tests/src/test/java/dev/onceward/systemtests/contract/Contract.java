package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.newKey;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Site;

/** The contract's tests share two APIs and a processor, and keep apart by their keys. */
abstract class Contract {
    static final String ORIGIN = "https://shop.example";
    static final Site SITE = new Site();
    static final Service API = SITE.api(SITE.launch.with("onceward.cors.allowed-origins", ORIGIN));
    static final Service OTHER_API = SITE.api(SITE.launch);
    static final Service PROCESSOR = SITE.readyProcessor();

    final ApiClient client = Site.client(API);
    final ApiClient otherApi = Site.client(OTHER_API);
    final ApiClient waiting = client.waiting(25);
    final String key = newKey();
}
