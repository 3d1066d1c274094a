package io.teradatamodels.docs;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.teradatamodels.diagnostic.DiagnosticException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Serves one folder's files, and nothing else, to this machine alone. */
public final class SiteServer implements AutoCloseable {
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "txt", "text/plain");

    private final Path folder;
    private final HttpServer server;

    /** Port 0 takes any that is free. */
    public SiteServer(Path folder, int port) {
        try {
            this.folder = folder.toRealPath();
            this.server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException | IllegalArgumentException failure) {
            throw new DiagnosticException(
                    "Cannot serve on port " + port + ": " + failure.getMessage() + ".",
                    "Choose another with -Dteradata.port.");
        }
        server.createContext("/", this::answer);
        server.start();
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath().replaceFirst("^/$", "/index.html");
            // Checking the Host header stops a web page from pointing its own name at this address to read the site.
            boolean addressed = String.valueOf(exchange.getRequestHeaders().getFirst("Host"))
                    .matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?");
            String type = TYPES.get(StringUtils.substringAfterLast(path, '.'));
            Path file = path.matches("(/\\w[\\w.-]*+)++") ? folder.resolve(path.substring(1)) : folder;
            if (!addressed
                    || type == null
                    || !Files.isRegularFile(file)
                    || !file.toRealPath().startsWith(folder)) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            String method = exchange.getRequestMethod();
            if (!method.equals("GET") && !method.equals("HEAD")) {
                exchange.getResponseHeaders().add("Allow", "GET, HEAD");
                exchange.sendResponseHeaders(405, -1);
                return;
            }
            exchange.getResponseHeaders().add("Content-Type", type + "; charset=utf-8");
            exchange.getResponseHeaders().add("X-Content-Type-Options", "nosniff");
            if (method.equals("HEAD")) {
                exchange.getResponseHeaders().add("Content-Length", Long.toString(Files.size(file)));
                exchange.sendResponseHeaders(200, -1);
                return;
            }
            exchange.sendResponseHeaders(200, Files.size(file));
            Files.copy(file, exchange.getResponseBody());
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
