package dev.onceward.processor;

import dev.onceward.runtime.service.ServiceLauncher;
import java.io.IOException;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** The processor as a service of its own, with the packs that are on its class path. */
@EnableAutoConfiguration
public final class ProcessorService {

    private ProcessorService() {}

    public static void main(String[] arguments) throws IOException {
        ServiceLauncher.run(ProcessorService.class, ProcessorService.class, arguments);
    }
}
