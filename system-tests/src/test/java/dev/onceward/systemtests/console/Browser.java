package dev.onceward.systemtests.console;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The installed Chromium, worked by keyboard. It can reach no host but loopback. */
final class Browser implements AutoCloseable {
    final RemoteWebDriver driver;

    private final URI base;
    private final ChromeDriverService service = new ChromeDriverService.Builder()
            .usingDriverExecutable(installed("chromedriver"))
            .usingAnyFreePort()
            .build();

    Browser(URI base) {
        this.base = base;
        var options = new ChromeOptions()
                .setBinary(installed("chromium", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--no-sandbox", // A build may run as root.
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Ports.LOOPBACK,
                        "--window-size=1280,1000");
        // Not ChromeDriver, whose manager may download drivers and report its use.
        driver = Patience.unchecked(() -> {
            service.start();
            return new RemoteWebDriver(service.getUrl(), options, false);
        });
    }

    void open(String path) {
        driver.get(base + path);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    String value(String field) {
        return find("[name=" + field + "]").getDomProperty("value");
    }

    void type(String field, String text) {
        find("[name=" + field + "]").clear();
        find("[name=" + field + "]").sendKeys(text);
    }

    void choose(String value) {
        find("input[value='" + value + "']").sendKeys(Keys.SPACE);
    }

    /** Presses Enter on a link, a field or a button, and waits for the next page. */
    void enter(String selector) {
        WebElement old = find("html");
        find(selector).sendKeys(Keys.ENTER);
        eventually(() -> {
            assertThat(find("html")).isNotEqualTo(old);
            assertThat(driver.executeScript("return document.readyState")).isEqualTo("complete");
        });
    }

    /** Leaves a picture in {@code target/screenshots}, for a person to look at. */
    void photograph(String name) {
        Patience.unchecked(() -> Files.write(
                Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES)));
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }

    private static File installed(String... names) {
        return Stream.of(names)
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Install " + names[0] + ": it is not on the PATH."));
    }
}
