package dev.onceward.api;

import dev.onceward.runtime.http.HeapBudget;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Fits Tomcat to the heap. Only our own service does this: an application's server is its own. */
public class ServiceTuning {

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> connectionsThatFitTheHeap(Environment environment) {
        Binder settings = Binder.get(environment);
        int connections =
                settings.bind("server.tomcat.max-connections", Integer.class).orElse(HeapBudget.connections());
        return factory -> factory.addConnectorCustomizers(connector -> {
            ((AbstractHttp11Protocol<?>) connector.getProtocolHandler()).setMaxConnections(connections);
            // Half of Tomcat's own. Each open request holds three such buffers, and most fill none.
            connector.setProperty("socket.appReadBufSize", "4096");
            connector.setProperty("socket.appWriteBufSize", "4096");
        });
    }
}
