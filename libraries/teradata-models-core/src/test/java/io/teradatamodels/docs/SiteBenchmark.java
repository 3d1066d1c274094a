package io.teradatamodels.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Times a site that has been written. Run it with -Dtest=SiteBenchmark -Dsite=PATH/index.html. */
class SiteBenchmark {
    @Test
    void opensAndSearches() {
        try (HeadlessBrowser browser = new HeadlessBrowser(HeadlessBrowser.Make.CHROMIUM)) {
            browser.driver.get(
                    Path.of(System.getProperty("site")).toAbsolutePath().toUri().toString());
            System.out.println(
                    "First page, ms: "
                            + browser.driver.executeAsyncScript(
                                    "requestAnimationFrame(() => setTimeout(() => arguments[0](Math.round(performance.now()))))"));
            List<String> queries = List.of("m", "amount", "id", "unique 42", "nothing like it");
            for (String query : queries) {
                System.out.println("Search for '" + query + "', ms: "
                        + browser.driver.executeScript(
                                "const start = performance.now(); byId('search').value = arguments[0]; showFound(); byId('found').offsetHeight; return Math.round(performance.now() - start)",
                                query));
            }
            System.out.println(
                    "Graph around one model, ms and boxes: "
                            + browser.driver.executeScript(
                                    "const start = performance.now(); location.hash = address('graph', {node: MODELS[MODELS.length >> 1].id}); route(); return [Math.round(performance.now() - start), document.querySelectorAll('.box').length]"));
            assertThat(browser.console()).isEmpty();
        }
    }
}
