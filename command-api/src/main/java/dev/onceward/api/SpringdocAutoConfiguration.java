package dev.onceward.api;

import dev.onceward.handler.Caller;
import org.springdoc.core.customizers.GlobalOperationComponentsCustomizer;
import org.springdoc.core.providers.ObjectMapperProvider;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;

/** Makes the application's springdoc, if it has one, describe controllers that take a key or answer for a command. */
@AutoConfiguration(afterName = "org.springdoc.core.configuration.SpringDocConfiguration")
@ConditionalOnBean(ObjectMapperProvider.class)
@ConditionalOnClass(GlobalOperationComponentsCustomizer.class)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public class SpringdocAutoConfiguration {

    @Bean
    GlobalOperationComponentsCustomizer oncewardOperationCustomizer(ObjectMapperProvider mappers) {
        // springdoc keeps these lists in static fields, and has no bean for them.
        SpringDocUtils.getConfig()
                .addRequestWrapperToIgnore(Caller.class)
                .addAnnotationsToIgnore(IdempotencyKey.class)
                .addResponseWrapperToIgnore(CommandResponse.class);
        return new CommandOperationCustomizer(mappers.jsonMapper());
    }
}
