package dev.onceward.bench.application;

import dev.onceward.bench.plain.PlainPack;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** Takes orders and carries them out. It has Boot's defaults, and none of the settings of our own services. */
@EnableAutoConfiguration
@Import({PlainPack.class, PlacingController.class, SubmittersController.class})
public final class UsersApplication {

    UsersApplication() {}

    public static void main(String[] arguments) {
        // The CLI's logback.xml is on this class path too, and turns logging off.
        System.setProperty("logging.config", "classpath:dev/onceward/embedded/broker-logging.xml");
        SpringApplication.run(UsersApplication.class, arguments);
    }
}
