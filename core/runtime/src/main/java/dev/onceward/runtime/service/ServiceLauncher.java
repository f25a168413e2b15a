package dev.onceward.runtime.service;

import dev.onceward.runtime.failures.OutOfMemoryExit;
import java.io.IOException;
import java.util.Properties;
import org.springframework.boot.SpringApplication;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.util.ClassUtils;

/** Starts one of our services. Their defaults are in no {@code application.properties}, which a user's would meet. */
public final class ServiceLauncher {
    private static final String DEFAULTS = "service.properties";

    private ServiceLauncher() {}

    /**
     * The defaults are those beside this class, then the service's own. Any other source overrides them.
     *
     * @param besideDefaults a class in the package that holds the service's own
     */
    public static void run(Class<?> service, Class<?> besideDefaults, String[] arguments) throws IOException {
        Properties defaults =
                PropertiesLoaderUtils.loadProperties(new ClassPathResource(DEFAULTS, ServiceLauncher.class));
        PropertiesLoaderUtils.fillProperties(defaults, new ClassPathResource(DEFAULTS, besideDefaults));
        var application = new SpringApplication(service);
        application.setDefaultProperties(defaults);
        application.addListeners(new UnusedFeatures());
        if (ClassUtils.isPresent("org.apache.catalina.startup.Tomcat", ServiceLauncher.class.getClassLoader())) {
            application.addInitializers(context -> context.getBeanFactory()
                    .registerSingleton("oncewardSlowClientGuard", new SlowClientGuard(context.getEnvironment())));
        }
        application.run(arguments);
        OutOfMemoryExit.arm();
        LoggedOutOfMemory.watch();
    }
}
