package io.paystate.app.console;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.os.ExecutableFinder;

/** Headless Chromium, used as a person would. Each step waits until the page allows it. */
final class Browser implements AutoCloseable {
  private static final ExecutableFinder PATH = new ExecutableFinder();

  private final ChromeDriver driver;

  Browser() {
    var options = new ChromeOptions().setBinary(find("chromium"));
    options.addArguments(
        "--headless",
        "--window-size=1366,900",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium refuses to start its sandbox as root.
      options.addArguments("--no-sandbox");
    }
    var logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.SEVERE);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(find("chromedriver")).build(),
            options);
  }

  /** Without a browser the tests are skipped, unless {@code -Dbrowser.required} makes them fail. */
  static boolean isInstalledOrRequired() {
    boolean run =
        Boolean.getBoolean("browser.required")
            || Stream.of("chromium", "chromedriver").map(PATH::find).allMatch(Objects::nonNull);
    if (!run) {
      System.err.println("Skipping the browser tests: they need chromium and chromedriver on PATH");
    }
    return run;
  }

  private static File find(String program) {
    return new File(Objects.requireNonNull(PATH.find(program), "Install " + program));
  }

  /** Loads a page afresh, as a visitor with no cookie. */
  void visit(String url) {
    driver.get("about:blank");
    driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    driver.get(url);
  }

  void go(String route) {
    script("location.hash = arguments[0]", route);
  }

  void reload() {
    driver.navigate().refresh();
  }

  void resize(int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Clicks the enabled button or link with this text, in the open dialog if there is one. */
  void click(String label) {
    String path = "//*[self::button or self::a][not(@disabled)][normalize-space()='%s']";
    soon()
        .untilAsserted(
            () -> {
              String scope = all("dialog[open]").isEmpty() ? "" : "//dialog";
              driver.findElement(By.xpath(scope + path.formatted(label))).click();
            });
  }

  void tick(String selector) {
    soon().untilAsserted(() -> driver.findElement(By.cssSelector(selector)).click());
  }

  /** Types into a field and presses Enter. */
  void enter(String field, String text) {
    soon()
        .untilAsserted(
            () -> {
              WebElement input = driver.findElement(By.name(field));
              input.clear();
              input.sendKeys(text, Keys.ENTER);
            });
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void sees(String selector, String text) {
    soon()
        .untilAsserted(
            () -> {
              List<String> seen = texts(selector);
              assertTrue(seen.stream().anyMatch(one -> one.contains(text)), text + " in " + seen);
            });
  }

  void seesExactly(String selector, String... texts) {
    soon().untilAsserted(() -> assertEquals(List.of(texts), texts(selector)));
  }

  List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  Object script(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Script errors and policy violations since the last call. A refused call is neither. */
  List<String> faults() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches(".*/v1/.* responded with a status of .*"))
        .toList();
  }

  private List<String> texts(String selector) {
    return all(selector).stream().map(node -> node.getText().replaceAll("\\s+", " ")).toList();
  }

  private static ConditionFactory soon() {
    return await()
        .atMost(Duration.ofSeconds(30))
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
