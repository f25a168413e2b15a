package dev.onceward.api;

import dev.onceward.runtime.service.ServiceLauncher;
import java.io.IOException;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** The API as a service of its own, with the packs that are on its class path. */
@EnableAutoConfiguration
@Import({ServiceTuning.class, ControllerProblems.class})
public final class ApiService {

    private ApiService() {}

    public static void main(String[] arguments) throws IOException {
        ServiceLauncher.run(ApiService.class, ApiService.class, arguments);
    }
}
