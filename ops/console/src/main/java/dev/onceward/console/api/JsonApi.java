package dev.onceward.console.api;

import dev.onceward.console.access.Operator;
import dev.onceward.console.actions.Actions;
import dev.onceward.console.records.CommandDetail;
import dev.onceward.console.records.CommandDetailLoader;
import dev.onceward.console.records.Overview;
import dev.onceward.console.records.OverviewLoader;
import dev.onceward.console.records.Query;
import dev.onceward.console.records.Search;
import java.io.IOException;
import java.io.InputStream;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The console for scripts. */
@RestController
@RequestMapping(path = "/api", produces = MediaType.APPLICATION_JSON_VALUE)
record JsonApi(OverviewLoader overviewLoader, Search search, CommandDetailLoader details, Actions actions) {

    @GetMapping("/overview")
    Overview overview(Operator operator) {
        return overviewLoader.of(operator);
    }

    @GetMapping("/commands")
    Search.Page find(Operator operator, Query query) {
        return search.find(operator, query, Search.PAGE_SIZE);
    }

    @GetMapping("/commands/{id}")
    CommandDetail command(Operator operator, @PathVariable String id) {
        return details.of(operator, id);
    }

    @PostMapping("/commands/{id}/{action}")
    CommandDetail act(Operator operator, @PathVariable String id, @PathVariable String action, InputStream content)
            throws IOException {
        actions.take(
                operator, id, Body.read(content, "reason", "answer", "seen").instruction(action));
        return details.of(operator, id);
    }

    @PostMapping("/commands/{action}")
    Actions.Tally actOnEach(Operator operator, @PathVariable String action, InputStream content) throws IOException {
        Body body = Body.read(content, "reason", "ids");
        return actions.takeOnEach(operator, body.ids(), body.instruction(action), null);
    }

    @PostMapping("/losses/{id}/acknowledge")
    Overview acknowledgeLoss(Operator operator, @PathVariable String id, InputStream content) throws IOException {
        actions.acknowledgeLoss(operator, id, Body.read(content, "reason").instruction("acknowledge"));
        return overviewLoader.of(operator);
    }
}
