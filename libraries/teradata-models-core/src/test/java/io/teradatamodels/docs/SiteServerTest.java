package io.teradatamodels.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.TestProject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteServerTest {
    @TempDir
    Path root;

    @Test
    void servesTheSiteAlone() throws IOException {
        new TestProject(root).file("site/index.html", "hello").file("beside.txt", "other");
        try (SiteServer server = new SiteServer(root.resolve("site"), 0)) {
            assertThat(ask(server, "GET /", "localhost")).endsWith("hello");
            for (String path : List.of("/../beside.txt", "/%2e%2e/beside.txt", "/" + root.resolve("beside.txt"))) {
                assertThat(ask(server, "GET " + path, "localhost")).contains("404");
            }
            assertThat(ask(server, "GET /", "another.example")).contains("404");
        }
    }

    @Test
    void answersHeadAsGetWithoutTheBody() throws IOException {
        new TestProject(root).file("index.html", "hello");
        try (SiteServer server = new SiteServer(root, 0)) {
            assertThat(ask(server, "HEAD /", "localhost"))
                    .startsWith("HTTP/1.1 200")
                    .containsIgnoringCase("Content-Length: 5")
                    .contains("text/html")
                    .endsWith("\r\n\r\n");
            assertThat(ask(server, "HEAD /gone.js", "localhost")).startsWith("HTTP/1.1 404");
            assertThat(ask(server, "DELETE /", "localhost")).startsWith("HTTP/1.1 405");
        }
    }

    private static String ask(SiteServer server, String request, String host) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getByAddress(new byte[] {127, 0, 0, 1}),
                server.address().getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
