package dev.onceward.api.caller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.Caller;
import dev.onceward.runtime.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ClaimSettingsTest {

    @Test
    void readsTheClaimsThatItIsToldTo() {
        var entra = new ClaimSettings("tid", null, List.of("oid"), List.of("scp", "roles"), null, Map.of());
        assertThat(entra.identityIn(Json.MAPPER.readTree("""
                {"tid":"t", "oid":"o", "sub":"s", "scp":"a b", "roles":["c"], "scope":"d"}""")))
                .isEqualTo(new Identity(new Caller("t", "o"), Set.of("a", "b", "c")));
    }

    @Test
    void aFixedTenantOverridesTheToken() {
        var single = new ClaimSettings("tenant_id", "only", List.of("sub"), List.of(), null, Map.of());
        assertThat(single.identityIn(Json.MAPPER.readTree("{\"tenant_id\":\"t\", \"sub\":\"s\"}"))
                        .caller())
                .isEqualTo(new Caller("only", "s"));
    }
}
