package dev.onceward.api;

import dev.onceward.api.endpoints.Routes;
import java.util.Set;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Stops the start if a controller has a path that we answer, as its requests would never reach it. */
record PathCheck(Routes routes, ObjectProvider<RequestMappingHandlerMapping> mappings)
        implements SmartInitializingSingleton {

    @Override
    public void afterSingletonsInstantiated() {
        mappings.forEach(mapping -> mapping.getHandlerMethods().forEach((info, controller) -> {
            Set<RequestMethod> methods = info.getMethodsCondition().getMethods();
            String method = methods.isEmpty() || methods.contains(RequestMethod.POST) ? "POST" : "GET";
            info.getPatternValues()
                    .forEach(path -> Assert.state(
                            !routes.takes(method, path),
                            () -> controller + " maps " + path
                                    + ", which Onceward answers. Move it, or give the command type another path."));
        }));
    }
}
