package dev.onceward.systemtests.pack;

import dev.onceward.handler.WhereApiRuns;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** An application's own endpoints, which know nothing of keys. */
@RestController
@WhereApiRuns
record PlainController(JdbcClient jdbc) {
    static int runOutOfMemory() {
        return new long[Integer.MAX_VALUE / 2].length;
    }

    @PostMapping("/plain/{id}")
    void act(@PathVariable UUID id) {
        jdbc.sql("insert into effects values (?)").param(id).update();
    }

    @GetMapping("/plain/memory")
    int memory() {
        return runOutOfMemory();
    }
}
