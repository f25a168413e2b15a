package dev.onceward.gateway;

import dev.onceward.runtime.service.ServiceLauncher;
import java.io.IOException;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** The gateway as a service. */
@EnableAutoConfiguration
@Import({Routing.class, MethodTags.class})
public final class GatewayService {

    private GatewayService() {}

    public static void main(String[] arguments) throws IOException {
        ServiceLauncher.run(GatewayService.class, GatewayService.class, arguments);
    }
}
