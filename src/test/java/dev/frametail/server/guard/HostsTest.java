package dev.frametail.server.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.testing.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each name is only the text of a header, on a loopback connection. */
class HostsTest {
    @Test
    void theServerAnswersToAddressesItsOwnNamesAndListedOnes() throws IOException {
        String machine = new String(
                        new ProcessBuilder("uname", "-n")
                                .start()
                                .getInputStream()
                                .readAllBytes(),
                        StandardCharsets.UTF_8)
                .strip();
        try (TestServer server = TestServer.start("allow-host=Frames.example, *.lab.example")) {
            for (String host : List.of(
                    "127.0.0.1:8080",
                    "192.0.2.7",
                    "[::1]:8080",
                    "LocalHost:1",
                    "app.localhost",
                    machine,
                    machine.replaceFirst("\\..*", "") + ".local",
                    "frames.example.:443",
                    "one.lab.example")) {
                assertThat(get(server, host, "")).as(host).startsWith("HTTP/1.1 200");
            }
            for (String host : List.of(
                    "other.example",
                    "localhost.other.example",
                    "127.0.0.1.other.example",
                    "notlocalhost",
                    "otherlab.example",
                    "a.frames.example")) {
                assertThat(get(server, host, ""))
                        .as(host)
                        .startsWith("HTTP/1.1 403")
                        .contains("allow-host");
            }
            for (String malformed :
                    List.of("a_b.other.example", "a{b}.other.example", "other.example:99999", "other.example:", "")) {
                assertThat(get(server, malformed, "")).as(malformed).containsPattern("^HTTP/1.1 40[03]");
            }
            assertThat(get(server, "other.example", "X-Forwarded-Host: localhost\r\nX-Forwarded-For: 127.0.0.1\r\n"))
                    .startsWith("HTTP/1.1 403");
            try (RawClient client = new RawClient(server.port())) {
                client.askToUpgradeAt("other.example", "Origin: http://other.example");
                assertThat(client.readHead()).startsWith("HTTP/1.1 403");
            }
        }
    }

    @Test
    void onlyATrustedProxyMayPassAnyName() throws IOException {
        try (TestServer behind = TestServer.start("trusted-proxies=127.0.0.1");
                TestServer beside = TestServer.start("trusted-proxies=192.0.2.1")) {
            String forwarded = "X-Forwarded-For: 192.0.2.1\r\n";

            assertThat(get(behind, "frames.example", forwarded)).startsWith("HTTP/1.1 200");
            assertThat(get(beside, "frames.example", forwarded)).startsWith("HTTP/1.1 403");
            assertThat(get(behind, "frames.example", ""))
                    .as("a browser on the proxy's machine")
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void aStarAdmitsEveryNameAndALinkIsNoName() {
        assertThat(Hosts.parse("*").admits("other.example")).isTrue();
        assertThatThrownBy(() -> Hosts.parse("https://frames.example"))
                .hasMessageContaining("without a scheme or port");
    }

    private static String get(TestServer server, String host, String headers) throws IOException {
        try (RawClient client = new RawClient(server.port())) {
            client.send("GET /health/live HTTP/1.1\r\nHost: " + host + "\r\n" + headers + "Connection: close\r\n\r\n");
            return client.readUntilClosed();
        }
    }
}
