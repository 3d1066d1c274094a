package io.teradatamodels.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.teradatamodels.engine.Prerequisite;
import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser that can resolve no name. It and its driver come from the PATH, so Selenium has nothing to download. */
final class HeadlessBrowser implements AutoCloseable {
    enum Make {
        CHROMIUM,
        FIREFOX
    }

    static final Dimension DESKTOP = new Dimension(1400, 1000);
    static final Dimension PHONE = new Dimension(390, 844);

    private static final Duration PATIENCE = Duration.ofSeconds(20);

    final RemoteWebDriver driver;

    HeadlessBrowser(Make make) {
        driver = make == Make.CHROMIUM ? chromium() : firefox();
        driver.manage().timeouts().implicitlyWait(PATIENCE);
    }

    private static RemoteWebDriver chromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1400,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    private static RemoteWebDriver firefox() {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(program("firefox").toPath())
                .addArguments("-headless", "--width=1400", "--height=1000")
                .addPreference("network.dns.disabled", true)
                .addPreference("network.trr.mode", 5)
                .addPreference("network.proxy.type", 0)
                .addPreference("network.captive-portal-service.enabled", false)
                .addPreference("network.connectivity-service.enabled", false)
                // A process for each site, and spare ones, would cost more than the tests do.
                .addPreference("fission.autostart", false)
                .addPreference("dom.ipc.processCount", 1)
                .addPreference("dom.ipc.processPrelaunch.enabled", false)
                .addPreference("browser.newtab.preload", false)
                .addPreference("toolkit.cosmeticAnimations.enabled", false)
                // Tests change the address faster than Firefox lets a page do it.

                .addPreference("dom.navigation.navigationRateLimit.count", 0);
        return new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(program("geckodriver"))
                        .build(),
                options);
    }

    private static File program(String name) {
        Optional<File> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst();
        Prerequisite.require(
                found.isPresent(), "The site was not tried in a browser, because " + name + " is not on the PATH.");
        return found.orElseThrow();
    }

    /** Goes to an address of a site, and waits until its page is drawn and laid out. */
    void open(URI site, String hash) {
        driver.get(site + hash);
        // Firefox's driver may return while the last page is still there.
        await("location.pathname === '" + site.getRawPath() + "'");
        settle();
    }

    /** The site gives an entry of the history its state when it draws the page, and moves a graph once it knows the frame's size. */
    void settle() {
        await(
                "document.readyState === 'complete' && history.state !== null && !document.querySelector('.viewport > svg > g:not([transform])')");
    }

    private void await(String condition) {
        Instant limit = Instant.now().plus(PATIENCE);
        while (!Boolean.TRUE.equals(evaluate(condition))) {
            assertThat(Instant.now()).as(condition).isBefore(limit);
        }
    }

    /** Firefox's driver cannot scroll to a link in a drawing, so this clicks where the element is. */
    void clickInGraph(String xpath) {
        settle();
        new Actions(driver).click(find(xpath)).perform();
    }

    /** A browser may keep its window a little wider than a phone, but narrow enough for the phone's layout. */
    void resize(Dimension size) {
        driver.manage().window().setSize(size);
        await("Math.abs(innerWidth - " + size.width + ") < 200");
    }

    /** Waits for an element. */
    WebElement find(String xpath) {
        return driver.findElement(By.xpath(xpath));
    }

    Object evaluate(String expression, Object... arguments) {
        return driver.executeScript("return " + expression, arguments);
    }

    /** What an expression of {@code each} gives for each element that is there now. */
    List<String> map(String css, String expression) {
        List<?> values =
                (List<?>) evaluate("[...document.querySelectorAll(arguments[0])].map(each => " + expression + ")", css);
        return values.stream().map(String::valueOf).toList();
    }

    List<String> texts(String css) {
        return map(css, "each.textContent");
    }

    String text() {
        return texts("main").get(0);
    }

    /** What pages have logged since this was last asked. Only Chromium's driver tells. */
    List<String> console() {
        return log("browser").map(LogEntry::getMessage).toList();
    }

    private Stream<LogEntry> log(String name) {
        return driver instanceof ChromeDriver ? driver.manage().logs().get(name).getAll().stream() : Stream.empty();
    }

    /** The web addresses and files that pages have asked for since this was last asked. Only Chromium's driver tells. */
    List<String> requests() {
        return log("performance")
                .map(entry -> JsonParser.parseString(entry.getMessage())
                        .getAsJsonObject()
                        .getAsJsonObject("message"))
                .filter(message -> message.get("method").getAsString().equals("Network.requestWillBeSent"))
                .map(message -> message.getAsJsonObject("params")
                        .getAsJsonObject("request")
                        .get("url")
                        .getAsString())
                .filter(url -> !url.matches("(data|chrome[\\w-]*):.*"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
