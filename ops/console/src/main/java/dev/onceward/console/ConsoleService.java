package dev.onceward.console;

import dev.onceward.runtime.service.ServiceLauncher;
import java.io.IOException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** The console needs the database and an identity provider. A processor carries its decisions out. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public final class ConsoleService {

    private ConsoleService() {}

    public static void main(String[] arguments) throws IOException {
        ServiceLauncher.run(ConsoleService.class, ConsoleService.class, arguments);
    }
}
