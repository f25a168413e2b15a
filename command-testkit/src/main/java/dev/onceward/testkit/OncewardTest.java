package dev.onceward.testkit;

import dev.onceward.engine.HandlerSettings;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.ContextConfiguration;

/**
 * Starts the application on an empty embedded database, with a {@link TestEngine} to inject in place of the processor.
 * Tests with the same set-up share the application and its data, as usual in Spring.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@SpringBootTest(properties = "onceward.processor.enabled=false")
@ContextConfiguration(initializers = EmbeddedServers.WithoutKafka.class)
@EnableConfigurationProperties(HandlerSettings.class)
@Import({TestEngine.class, TestDispatcher.class})
public @interface OncewardTest {}
