package io.teradatamodels.report.events;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Where events are posted. Only its host is ever shown, since the rest of a URL may hold a key. */
public final class Endpoint {
    private static final String USUAL_PATH = "/api/v1/lineage";
    private static final int TIMEOUT_MILLISECONDS = 10_000;

    private final URI uri;
    private final String token;

    private Endpoint(URI uri, String token) {
        this.uri = uri;
        this.token = token;
    }

    /** Nothing if the URL is empty. A URL with no path gets the one that OpenLineage's servers have. */
    public static Optional<Endpoint> of(String url, String token) {
        if (url.isEmpty()) {
            return Optional.empty();
        }
        URI uri = parse(url)
                .filter(parsed -> Strings.CI.equalsAny(parsed.getScheme(), "http", "https")
                        && parsed.getAuthority() != null
                        && !parsed.getAuthority().contains("@"))
                .orElseThrow(() -> new DiagnosticException(
                        "teradata.lineageUrl is not an HTTP URL, or it holds a user's name.",
                        "Write it as https://lineage.example.com" + USUAL_PATH
                                + ", and put a token in the environment variable " + Secrets.LINEAGE_TOKEN + "."));
        boolean hasPath = !StringUtils.strip(uri.getRawPath(), "/").isEmpty();
        String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
        return Optional.of(new Endpoint(hasPath ? uri : uri.resolve(USUAL_PATH + query), token.strip()));
    }

    private static Optional<URI> parse(String url) {
        try {
            return Optional.of(new URI(url));
        } catch (URISyntaxException invalid) {
            return Optional.empty();
        }
    }

    /** Gives the reason if the event was not accepted. */
    Optional<String> post(byte[] event) {
        try {
            HttpURLConnection request = (HttpURLConnection) uri.toURL().openConnection();
            request.setConnectTimeout(TIMEOUT_MILLISECONDS);
            request.setReadTimeout(TIMEOUT_MILLISECONDS);
            // A redirect could take the token to another host.
            request.setInstanceFollowRedirects(false);
            request.setRequestProperty("Content-Type", "application/json");
            if (!token.isEmpty()) {
                request.setRequestProperty("Authorization", "Bearer " + token);
            }
            request.setDoOutput(true);
            try (OutputStream body = request.getOutputStream()) {
                body.write(event);
            }
            int status = request.getResponseCode();
            if (status / 100 != 2) {
                request.disconnect();
                return Optional.of("it answered with the status " + status);
            }
            // Closing the answer frees the connection for the next event.
            request.getInputStream().close();
            return Optional.empty();
        } catch (IOException | IllegalArgumentException failure) {
            // Its message may quote the URL or the token.
            return Optional.of(failure.getClass().getSimpleName());
        }
    }

    @Override
    public String toString() {
        return uri.getAuthority();
    }
}
