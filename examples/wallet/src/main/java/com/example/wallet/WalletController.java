package com.example.wallet;

import dev.onceward.handler.Caller;
import java.util.UUID;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** An endpoint of the application's own. Taking a {@link Caller} makes it demand a token. */
@RestController
record WalletController(JdbcClient jdbc) {

    @GetMapping("/wallets/{id}")
    ResponseEntity<Balance> balance(Caller caller, @PathVariable UUID id) {
        return ResponseEntity.of(jdbc.sql("select cents from wallets where tenant = ? and id = ?")
                .params(caller.tenant(), id)
                .query(Balance.class)
                .optional());
    }
}
