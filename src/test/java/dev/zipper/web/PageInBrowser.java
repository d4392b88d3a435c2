package dev.zipper.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.zipper.client.TableStatus;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.sink.SinkStatus;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The status page in headless Chromium, which {@code .ci/page} runs. Screenshots go to {@code target/screenshots}. */
class PageInBrowser {
    private static final int DESK = 1100;
    private static final int PHONE = 360;
    private static final AtomicReference<List<TableStatus>> TABLES = new AtomicReference<>();
    private static WebServer web;
    private static ChromeDriver browser;

    @BeforeAll
    static void start() {
        web = WebServer.start(HostAndPort.fromParts("127.0.0.1", 0), Fixtures.site(TABLES::get));
        ChromeOptions options = new ChromeOptions()
                .setBinary(System.getProperty("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--hide-scrollbars",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(System.getProperty("chromedriver")))
                        .build(),
                options);
    }

    @AfterAll
    static void stop() {
        browser.quit();
        web.close();
    }

    @Test
    void anEmptyPageSaysWhatToDo() throws IOException {
        assertThat(show("none", DESK, "/")).contains("zipper init");
        assertThat(show("empty", DESK, "/", Fixtures.table("account", Fixtures.RUNNING, List.of())))
                .contains("zipper load account FILE");
    }

    @Test
    void aHealthyTableShowsItsDateAndItsProgressAndLinksToItsYears() throws IOException {
        assertThat(show("healthy", DESK, "/", receiving()))
                .contains("last loaded 2026-06-16", "running, lag 0", "640,000 rows so far");
        assertThat(browser.findElement(By.tagName("progress")).getDomAttribute("value"))
                .isEqualTo("64");
        assertThat(browser.findElements(By.cssSelector(".calendar .missing, .bad")))
                .isEmpty();
        browser.findElement(By.linkText("account")).click();
        assertThat(browser.findElements(By.className("calendar"))).hasSize(2);
        show("table", DESK, "/tables/customer", Fixtures.held("C-1002"));
    }

    @Test
    void aHoldShowsItsCommandAndMissingDaysStandOut() throws IOException {
        assertThat(show("hold", DESK, "/", receiving(), Fixtures.held("C-1002")))
                .contains("2026-06-17 is held (mass-delete)", "3 missing", "Look at: customer");
        assertThat(browser.findElement(By.cssSelector(".note code")).getText())
                .isEqualTo("zipper approve customer --date 2026-06-17 --run try-1");
        assertThat(browser.findElements(By.cssSelector(".calendar .missing")))
                .map(day -> day.getDomAttribute("title"))
                .containsExactly("2026-05-03 missing", "2026-06-07 missing", "2026-06-08 missing");
    }

    @Test
    void markupInAKeyOrAnErrorShowsAsText() throws IOException {
        String markup = "<img src=x id=planted>\"&amp;";
        TableStatus failed = Fixtures.table(
                "balance",
                new SinkStatus(SinkStatus.State.FAILED, "violates check constraint " + markup, 1_200),
                Fixtures.days("balance", 30),
                Fixtures.entry("balance", Fixtures.YESTERDAY, SnapshotState.APPLIED, null, 1_000_000, 2_000));
        assertThat(show("failed", DESK, "/", failed, Fixtures.held(markup)))
                .contains("constraint " + markup, "such as '" + markup, "failed, lag 1,200");
        assertThat(browser.findElements(By.id("planted"))).isEmpty();
    }

    @Test
    void aPhoneNeedsNoScrollingSideways() throws IOException {
        for (String path : List.of("/tables/customer", "/")) {
            show(
                    path.equals("/") ? "phone" : "phone-table",
                    PHONE,
                    path,
                    Fixtures.held("张三".repeat(3) + "x".repeat(80)),
                    receiving());
            assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                    .isEqualTo((long) PHONE);
        }
    }

    private static TableStatus receiving() {
        return Fixtures.table(
                "account",
                Fixtures.RUNNING,
                Fixtures.days("account", 400),
                Fixtures.entry("account", Fixtures.YESTERDAY, SnapshotState.RECEIVING, null, 640_000, 0));
    }

    /** Gives the page's text. */
    @CanIgnoreReturnValue
    private static String show(String name, int width, String path, TableStatus... tables) throws IOException {
        TABLES.set(List.of(tables));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of(
                        "width",
                        width,
                        "height",
                        width == PHONE ? 1000 : 730,
                        "deviceScaleFactor",
                        1,
                        "mobile",
                        width == PHONE));
        browser.get("http://127.0.0.1:" + web.port() + path);
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
        Files.write(
                Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
                browser.getScreenshotAs(OutputType.BYTES));
        return browser.findElement(By.tagName("body")).getText();
    }
}
