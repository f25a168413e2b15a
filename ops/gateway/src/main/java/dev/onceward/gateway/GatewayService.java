package dev.onceward.gateway;

import dev.onceward.schema.Services;
import java.io.IOException;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** The gateway as a service. It has no database, so it takes none of the beans that the other services share. */
@EnableAutoConfiguration(
        excludeName = {
            "dev.onceward.schema.SchemaAutoConfiguration",
            "dev.onceward.schema.observing.ObservingAutoConfiguration"
        })
@Import({Routing.class, MethodTags.class})
public final class GatewayService {

    private GatewayService() {}

    public static void main(String[] arguments) throws IOException {
        Services.run(GatewayService.class, GatewayService.class, arguments);
    }
}
