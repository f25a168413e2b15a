package com.example.shop;

import io.swagger.v3.core.jackson.ModelResolver;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;
import tools.jackson.databind.json.JsonMapper;

@SpringBootApplication
@EnableScheduling
public class ShopApplication {

    public static void main(String[] arguments) {
        SpringApplication.run(ShopApplication.class, arguments);
    }

    // By itself springdoc ignores spring.jackson.*, and would show camelCase.
    @Bean
    ModelResolver schemasInSnakeCase(JsonMapper json) {
        return new ModelResolver(json).openapi31(true);
    }
}
