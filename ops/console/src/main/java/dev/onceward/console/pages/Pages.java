package dev.onceward.console.pages;

import dev.onceward.console.access.Operator;
import dev.onceward.console.actions.Action;
import dev.onceward.console.actions.Actions;
import dev.onceward.console.actions.Instruction;
import dev.onceward.console.errors.ConsoleRefusal;
import dev.onceward.console.records.CommandDetail;
import dev.onceward.console.records.CommandDetailLoader;
import dev.onceward.console.records.OverviewLoader;
import dev.onceward.console.records.Query;
import dev.onceward.console.records.Search;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatusCode;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** An action that is taken redirects, so that a reload cannot repeat it. One that is refused shows its form again. */
@Controller
record Pages(
        OverviewLoader overviewLoader, Search search, CommandDetailLoader details, Actions actions, Database database) {
    private static final Instruction BLANK = new Instruction(null, null, null, null);

    @GetMapping("/sign-in")
    String signIn() {
        return "sign-in";
    }

    @GetMapping("/")
    ModelAndView overview(Operator operator) {
        return page("overview", operator).addObject("overview", overviewLoader.of(operator));
    }

    @GetMapping("/commands")
    ModelAndView find(Operator operator, Query query) {
        ModelAndView page = page("commands", operator)
                .addObject("query", query)
                .addObject("states", Query.STATES)
                .addObject("maxAtOnce", Actions.MAX_AT_ONCE)
                .addObject("typed", BLANK)
                .addObject("ticked", List.of());
        try {
            // The form sends back this time and the counted ids, so it cannot act on a command parked later.
            page.addObject("shownAt", database.unchecked().now());
            Search.Page found = search.find(operator, query, Search.PAGE_SIZE);
            boolean showsParked = found.commands().stream().anyMatch(command -> command.isIn(State.PARKED));
            return page.addObject("found", found)
                    .addObject("counted", showsParked ? parked(operator, query) : List.of());
        } catch (ConsoleRefusal refusal) {
            return refused(page, refusal, BLANK);
        }
    }

    @PostMapping("/commands")
    ModelAndView actOnEach(
            Operator operator,
            Query query,
            Instruction typed,
            @RequestParam(name = "id", defaultValue = "") List<String> ticked,
            @RequestParam(defaultValue = "false") boolean all,
            @RequestParam(defaultValue = "") List<String> counted,
            @RequestParam(required = false) @Nullable Instant shownAt,
            RedirectAttributes next) {
        try {
            List<String> ids = all ? counted : ticked;
            next.addFlashAttribute("tally", actions.takeOnEach(operator, ids, typed, shownAt))
                    .addFlashAttribute("taken", typed)
                    .addAllAttributes(Map.of(
                            "q", query.q(), "tenant", query.tenant(), "type", query.type(), "state", query.state()));
            return new ModelAndView("redirect:/commands");
        } catch (ConsoleRefusal refusal) {
            return refused(find(operator, query), refusal, typed).addObject("ticked", ticked);
        }
    }

    @GetMapping("/commands/{id}")
    ModelAndView command(Operator operator, @PathVariable String id) {
        CommandDetail detail = details.of(operator, id);
        return page("command", operator)
                .addObject("detail", detail)
                .addObject(
                        "open",
                        Action.openFor(detail).stream().map(Action::word).toList())
                .addObject("typed", BLANK);
    }

    @PostMapping("/commands/{id}")
    ModelAndView act(Operator operator, @PathVariable String id, Instruction typed, RedirectAttributes next) {
        try {
            actions.take(operator, id, typed);
            next.addFlashAttribute("taken", typed);
            return new ModelAndView("redirect:/commands/{id}");
        } catch (ConsoleRefusal refusal) {
            return refused(command(operator, id), refusal, typed);
        }
    }

    @PostMapping("/losses/{id}")
    ModelAndView acknowledgeLoss(Operator operator, @PathVariable String id, Instruction typed) {
        actions.acknowledgeLoss(operator, id, typed);
        return new ModelAndView("redirect:/");
    }

    private List<String> parked(Operator operator, Query query) {
        return search.find(operator, query.onlyParked(), Actions.MAX_AT_ONCE).commands().stream()
                .map(command -> command.id().toString())
                .toList();
    }

    private static ModelAndView page(String template, Operator operator) {
        return new ModelAndView(template, Map.of("operator", operator, "say", new Wording()));
    }

    private static ModelAndView refused(ModelAndView page, ConsoleRefusal refusal, Instruction typed) {
        page.setStatus(HttpStatusCode.valueOf(refusal.status()));
        return page.addObject("refusal", refusal.getMessage()).addObject("typed", typed.withoutAction());
    }
}
