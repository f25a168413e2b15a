package dev.onceward.insurance;

import dev.onceward.handler.CommandType;
import dev.onceward.handler.Migrations;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Adds the insurance pack to a service that has the insurer's address. */
@AutoConfiguration
@ConditionalOnProperty("onceward.insurance.provider-url")
@EnableConfigurationProperties(InsuranceSettings.class)
@Import({
    Insurer.class,
    CreateCustomerHandler.class,
    StartQuoteHandler.class,
    IssuePolicyHandler.class,
    CollectPaymentHandler.class
})
public class InsuranceAutoConfiguration {

    @Bean
    Migrations insuranceMigrations() {
        return new Migrations("insurance", "classpath:dev/onceward/insurance/migrations");
    }

    @Bean
    CommandType<CreateCustomer, CreateCustomer.Result> createCustomerType() {
        return CreateCustomer.TYPE;
    }

    @Bean
    CommandType<StartQuote, StartQuote.Result> startQuoteType() {
        return StartQuote.TYPE;
    }

    @Bean
    CommandType<IssuePolicy, IssuePolicy.Result> issuePolicyType() {
        return IssuePolicy.TYPE;
    }

    @Bean
    CommandType<CollectPayment, CollectPayment.Result> collectPaymentType() {
        return CollectPayment.TYPE;
    }
}
