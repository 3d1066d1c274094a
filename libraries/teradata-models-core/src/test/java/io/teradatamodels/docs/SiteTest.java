package io.teradatamodels.docs;

import static io.teradatamodels.docs.ExampleSites.MARKUP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.teradatamodels.docs.HeadlessBrowser.Make;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Reads sites in each browser. A browser takes seconds to start, so the tests take turns in one of each make. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
class SiteTest {
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @MethodSource("makes")
    @interface InEachBrowser {}

    private final Map<Make, HeadlessBrowser> browsers = new EnumMap<>(Make.class);
    private ExampleSites sites;
    private HeadlessBrowser browser;
    private Path root;

    static Stream<Make> makes() {
        return Stream.of(System.getProperty("site.browsers", "CHROMIUM,FIREFOX").split(","))
                .map(Make::valueOf);
    }

    @BeforeAll
    void prepare(@TempDir Path folder) {
        root = folder;
        sites = new ExampleSites(folder);
    }

    @AfterEach
    void loggedNothingAndAskedForNothingElse() {
        if (browser != null) {
            assertThat(browser.console()).isEmpty();
            assertThat(browser.requests())
                    .allMatch(url -> url.startsWith(root.toUri().toString()) || url.startsWith("http://127.0.0.1:"));
        }
    }

    @AfterAll
    void closeBrowsers() {
        browsers.values().forEach(HeadlessBrowser::close);
    }

    private void open(Make make, String site, String hash) {
        browser = browsers.computeIfAbsent(make, HeadlessBrowser::new);
        browser.open(sites.page(site), hash);
    }

    /** Each box as its name, a colon and its caption. */
    private List<String> boxes() {
        return browser.map(
                ".box", "each.querySelector('.name').textContent + ': ' + each.querySelector('.kind').textContent");
    }

    /** The rows of the table under a heading, with a bar between their cells. */
    private List<String> rows(String heading) {
        return browser
                .map(
                        "section .list > tbody > tr",
                        "each.closest('section').firstChild.textContent + '|' + [...each.cells].map(cell => cell.textContent).join('|')")
                .stream()
                .filter(row -> row.startsWith(heading + "|"))
                .map(row -> row.substring(heading.length() + 1))
                .toList();
    }

    private boolean isInFrame(String element) {
        return (Boolean) browser.evaluate("""
                ((box, frame) => box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom)
                (%s.getBoundingClientRect(), document.querySelector('.viewport').getBoundingClientRect())""".formatted(element));
    }

    @InEachBrowser
    void searchesFollowsALinkAndTracesAColumn(Make make) {
        open(make, "markup", "");
        new Actions(browser.driver).sendKeys("/", "takings daily", Keys.ENTER).perform();
        assertThat(browser.find("//h1[.='daily']/..//tr[.//*[contains(@class, 'chosen')]]")
                        .getText())
                .contains("amount", "Gross takings.", "Copied from stg.amount");
        browser.find("//*[@class='lists']//a[.='totals']").click();
        browser.find("//td/a[.='revenue']").click();
        browser.find("//ol//pre[contains(., 'cents / 100.00 AS amount')]");
        assertThat(browser.texts(".steps strong"))
                .containsExactly("payments.cents", "stg.amount", "daily.amount", "totals.revenue", "board");
        assertThat(browser.texts(".steps pre")).contains("SUM(amount) AS revenue");
        assertThat(browser.texts(".edge.lit")).hasSize(3);
        browser.clickInGraph("//*[@class='column lit'][.='cents']");
        browser.find("//h1[.='Lineage of payments.cents']");
        assertThat(browser.texts(".column.lit")).containsExactlyInAnyOrder("cents", "amount", "amount", "revenue");
        browser.find("//input[@aria-label='Selector']").sendKeys("1+d*", Keys.ENTER);
        browser.find("//h1[.='Graph']");
        assertThat(browser.texts(".box .name")).containsExactlyInAnyOrder("stg", "daily");
    }

    @InEachBrowser
    void showsEveryPageWithItsTextAsText(Make make) {
        browser = browsers.computeIfAbsent(make, HeadlessBrowser::new);
        try (SiteServer server =
                new SiteServer(Path.of(sites.page("markup-rows")).getParent(), 0)) {
            Map<String, String> pages = Map.of(
                    "node/model.shop.stg", MARKUP + "' AS",
                    "node/test.shop.odd", MARKUP + "private",
                    "node/exposure.shop.board", "javascript:alert(1)",
                    "node/macro.shop.euros", "Used by",
                    "node/seed.shop.payments", "Primary index",
                    "graph?node=model.shop.stg", "<b>odd",
                    "run", "critical path",
                    "coverage", "1 of 3",
                    "all/test", "not_null_stg_amount",
                    "node/%", "No such page");
            pages.forEach((address, text) -> {
                browser.driver.get(server.address() + "#/" + address);
                browser.find("//main[contains(., \"" + text + "\")]");
                assertThat(browser.texts("img, b, a[href^=java], a[href^=data]"))
                        .as(address)
                        .isEmpty();
            });
        }
    }

    @Test
    void holdsNoRowUnasked() {
        assertThat(Path.of(sites.page("markup")).resolveSibling("project.js"))
                .content(UTF_8)
                .doesNotContain("private");
        assertThat(Path.of(sites.page("night")).resolveSibling("project.js"))
                .content(UTF_8)
                .contains("remark")
                .doesNotContain("confidential");
    }

    @InEachBrowser
    void tracesThroughJoinsToTheExposure(Make make) {
        open(make, "archetype", "#/graph?node=source.shop.rentals.riders&column=plan_code");
        assertThat(boxes())
                .containsExactlyInAnyOrder(
                        "rentals.riders: source",
                        "stg_riders: view",
                        "rider_history: snapshot",
                        "priced_trips: ephemeral · rows affected",
                        "daily_revenue: incremental · rows affected",
                        "rider_totals: table · rows affected",
                        "station_usage: table · rows affected",
                        "station_dashboard: exposure · affected");
        assertThat(browser.texts(".steps li"))
                .anyMatch(step -> step.startsWith(
                        "priced_trips rows affectedIts rows are filtered, joined or grouped by stg_riders.plan_code"));
    }

    @InEachBrowser
    void saysWhatOnlyMayBeAffected(Make make) {
        open(make, "large", "#/graph?node=seed.shop.accounts&column=branch");
        assertThat(boxes())
                .containsExactlyInAnyOrder(
                        "accounts: seed",
                        "masked: table",
                        "hiddens: view · may be affected",
                        "scripted: script · may be affected",
                        "unread: view · may be affected",
                        "after_unread: view · may be affected",
                        "board: exposure · may be affected");
        open(make, "large", "#/node/model.shop.masked");
        assertThat(rows("Columns"))
                .map(row -> StringUtils.substringAfterLast(row, '|'))
                .containsExactly(
                        "Copied from accounts.id",
                        "Uncertain: it reads at least accounts.iban",
                        "Derived from accounts.branch");
    }

    @InEachBrowser
    void selectsAndTracesWhatListLists(Make make) {
        for (String site : List.of("archetype", "large", "night")) {
            Map<String, List<String>> listed = sites.get(site).listed();
            open(make, site, "#/graph?select=" + (site.equals("night") ? "result:fail" : "column:*.*id"));
            assertThat(boxes()).isNotEmpty();
            assertThat(browser.evaluate(
                            "Object.fromEntries(arguments[0].map(text => [text, select(text).nodes.map(node => node.id).sort()]))",
                            List.copyOf(listed.keySet())))
                    .asInstanceOf(MAP)
                    .containsExactlyInAnyOrderEntriesOf(listed);
            Map<?, ?> traced = (Map<?, ?>) browser.evaluate("""
                    Object.fromEntries(select('id:*').nodes.flatMap(node => node.columns).map(column =>
                      [`+column:${column.node.name}.${column.name}+`, trace(column).nodes.map(node => node.id).sort()]))""");
            if (!site.equals("night")) {
                assertThat(traced)
                        .hasSizeGreaterThan(10)
                        .allSatisfy((selector, ids) -> assertThat(ids)
                                .as("%s", selector)
                                .isEqualTo(listed.get((String) selector).stream()
                                        .filter(id -> !id.matches("(unit_)?test\\..*"))
                                        .toList()));
            }
        }
        assertThat(boxes()).containsExactly("has_no_rows: test · failed");
    }

    @InEachBrowser
    void tellsWhatFailedAndWhatThatBlocked(Make make) {
        open(make, "night", "#/run");
        assertThat(rows("Failures and warnings"))
                .anyMatch(row -> row.matches("broken\\|Error\\|A request.*Object 'vanished' does not exist.*"))
                .anyMatch(row -> row.matches("(?s)cut\\|Error\\|.*'…'.*"))
                .anyMatch(row -> row.startsWith("has_no_rows|Failed|A test failed"));
        assertThat(rows("Skipped"))
                .containsExactlyInAnyOrder(
                        "waiting|view|Blocked by broken",
                        "last_of_all|view|Blocked by broken",
                        "guarded|view|Blocked by has_no_rows");
        assertThat(rows("Unit tests")).singleElement().asString().startsWith("keeps_ids|Failed|");
        assertThat(browser.texts(".box.error .name")).containsExactlyInAnyOrder("broken", "cut", "doubted", "orders");
        assertThat(browser.texts(".box.skipped .name")).containsExactlyInAnyOrder("waiting", "last_of_all", "guarded");
        assertThat(Set.copyOf(browser.map(".box:is(.error, .skipped, .warn) .frame", "getComputedStyle(each).fill")))
                .hasSize(3);
        assertThat(rows("Out of date or sampled")).singleElement().asString().startsWith("tidy|Out of date");
        open(make, "night", "#/node/model.shop.tidy");
        assertThat(browser.text()).contains("It is older than its SQL");
        open(make, "night", "#/node/model.shop.doubted");
        assertThat(rows("Tests")).contains("keeps_ids unit test|Failed|");
        open(make, "archetype", "#/run");
        assertThat(rows("Unit tests")).isNotEmpty().allMatch(row -> row.contains("|Passed|"));
        assertThat(browser.text()).contains("Succeeded").doesNotContain("Out of date");
    }

    @InEachBrowser
    void tellsOfEachMannerOfRun(Make make) {
        open(make, "night-atomic", "#/run");
        assertThat(rows("Skipped"))
                .singleElement()
                .asString()
                .contains("tidy|table|Built aside and not published", "What failed: broken");
        assertThat(browser.text()).contains("Run asatomic", "Out of date");
        open(make, "night-skipping", "#/run");
        assertThat(rows("Unchanged since their last good build")).containsExactly("orders|seed");
        assertThat(rows("Why they ran")).singleElement().asString().startsWith("tidy|Built|Its SQL has changed");
        assertThat(browser.text()).contains("1 unchanged").doesNotContain("Out of date");
        open(make, "night-late", "#/run");
        assertThat(rows("Skipped")).containsExactly("tidy|table|The deadline passed before it started.");
        assertThat(browser.text()).contains("Failed. Time ran out.");
        open(make, "night-other", "#/run");
        assertThat(browser.text())
                .contains("The last run was on local, and these docs describe other")
                .doesNotContain("vanished");
        open(make, "night-other", "#/node/model.shop.tidy");
        assertThat(browser.text()).contains("other.tidy").doesNotContain("Last run", "Out of date");
    }

    @InEachBrowser
    void centresTheChosenNodeAndFollowsTheKeyboard(Make make) {
        open(make, "large", "#/graph?select=2%2Bwide%2B2");
        assertThat(browser.texts(".box .name")).hasSize(60).contains("wide", "after_wide");
        assertThat(browser.texts(".box.focus .name")).containsExactly("wide");
        assertThat(isInFrame("document.querySelector('.box.focus')")).isTrue();
        String lastBox = "[...document.querySelectorAll('.box a')].at(-1)";
        assertThat(isInFrame(lastBox)).isFalse();
        browser.evaluate("document.querySelector('.zoom button').focus()");
        new Actions(browser.driver)
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.TAB)
                .keyUp(Keys.SHIFT)
                .perform();
        assertThat(browser.evaluate("document.activeElement === " + lastBox)).isEqualTo(true);
        assertThat(isInFrame(lastBox)).isTrue();
    }

    @InEachBrowser
    void keepsLongNamesWholeAndInsideTheirBoxes(Make make) {
        open(make, "large", "#/graph?node=model.shop.ids&column=id");
        assertThat(browser.texts(".box .name")).containsAll(ExampleSites.LONG_NAMES);
        assertThat(browser.texts(".box .column")).containsAll(ExampleSites.LONG_NAMES);
        assertThat(browser.map(".box text", """
                ((text, frame) => text.x + text.width <= frame.width && text.y + text.height <= frame.height && frame.width < 320)
                (each.getBBox(), each.closest('.box').querySelector('.frame').getBBox())""")).containsOnly("true");
        assertThat(browser.map("nav a", "each.scrollWidth <= each.clientWidth")).containsOnly("true");
    }

    @InEachBrowser
    void laysMarkdownOutAndFollowsItsLinks(Make make) {
        open(make, "large", "#/node/model.shop.masked");
        assertThat(browser.map(".prose h2", "getComputedStyle(each).display")).containsOnly("block");
        assertThat(browser.map("article > .prose a", "each.getAttribute('href')"))
                .containsExactly(
                        "https://wiki.example.com/masking", "#/node/model.shop.ids", "#/node/source.shop.raw.feed_001");
        assertThat(browser.text()).contains("Access viewreaders.masked");
        for (Dimension size : List.of(HeadlessBrowser.PHONE, HeadlessBrowser.DESKTOP)) {
            browser.resize(size);
            String linesOfText =
                    "(range => (range.selectNodeContents(each), range.getClientRects().length))(new Range())";
            assertThat(browser.map(".prose td", linesOfText)).hasSize(24).containsOnly("1");
            assertThat(browser.map("main, .limited > .scroll", "each.scrollWidth <= each.clientWidth"))
                    .containsOnly("true");
        }
        open(make, "large", "#!/model/model.shop.hiddens#columns");
        assertThat(browser.texts("h1")).containsExactly("hiddens");
        browser.find("//input[@id='search']").sendKeys("cockpit", Keys.ENTER);
        browser.find("//h1[.='Treasury cockpit']");
    }

    @InEachBrowser
    void goesBackToTheSamePlaceInAList(Make make) {
        open(make, "large", "#/all/source");
        browser.find("//button[.='Show all 120']").click();
        browser.evaluate("document.querySelector('main').scrollTop = 99999");
        Object place = browser.evaluate("document.querySelector('main').scrollTop");
        browser.find("//td/a[.='raw.feed_115']").click();
        browser.find("//h1[.='raw.feed_115']");
        browser.driver.navigate().back();
        browser.find("//h1[.='Sources']");
        assertThat(browser.evaluate("document.querySelector('main').scrollTop"))
                .isEqualTo(place)
                .isNotEqualTo(0L);
        assertThat(browser.evaluate("document.activeElement.textContent")).isEqualTo("raw.feed_115");
    }
}
