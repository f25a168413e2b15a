package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.handler.Caller;
import dev.onceward.handler.Commands;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** The payment provider has no token. It signs each event, and sends it until it gets a 2xx. */
@RestController
record PaymentWebhook(
        Commands commands,
        JsonMapper json,
        @Value("${shop.webhook-secret}") String secret) {
    record PaymentEvent(String id, String merchant, UUID orderId, long cents) {}

    @PostMapping("/webhooks/payments")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void receive(@RequestHeader("Payment-Signature") String signature, @RequestBody byte[] body)
            throws GeneralSecurityException {
        if (!MessageDigest.isEqual(signatureOf(body).getBytes(UTF_8), signature.getBytes(UTF_8))) {
            throw new ResponseStatusException(HttpStatus.FORBIDDEN, "The signature is wrong.");
        }
        PaymentEvent event = json.readValue(body, PaymentEvent.class);
        var provider = new Caller(event.merchant(), "payment-provider");
        commands.submit(RecordPayment.TYPE, provider, event.id(), new RecordPayment(event.orderId(), event.cents()));
    }

    private String signatureOf(byte[] body) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
        return HexFormat.of().formatHex(mac.doFinal(body));
    }
}
