package dev.millrace.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.node.NodeSettings;
import dev.millrace.server.http.ApiException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The decisions on a request's origin, with peers that a test on one machine cannot have. No socket is opened. */
final class VisitTest {
    private static final String PROXIED =
            "host=0.0.0.0; proxy.hosts=flows.test:8443; proxy.addresses=192.0.2.0/28,2001:db8::/64";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Host=localhost:8080                                                       |
            Host=[::1]:8080; Origin=http://[::1]:8080                                 |
            Host=LOCALHOST:9; Sec-Fetch-Site=same-origin                              |
            Host=localhost; Sec-Fetch-Site=cross-site; Sec-Fetch-Dest=document        |
            Host=other.test:8080                                                      | name 'other.test'
            Host=localhost.other.test                                                 | name 'localhost.other.test'
            Host=127.0.0.1.other.test                                                 | name '127.0.0.1.other.test'
            Host=a b                                                                  | a valid name
            Host=localhost:8080; Origin=http://localhost:3000                         | only its own pages
            Host=localhost:8080; Origin=null                                          | only its own pages
            Host=localhost; Sec-Fetch-Site=same-site; Sec-Fetch-Dest=image            | only its own pages
            Host=localhost; Sec-Fetch-Site=cross-site; Sec-Fetch-Dest=iframe          | only its own pages
            Host=other.test; X-Forwarded-Host=localhost                               | proxy that the node does not know
            Host=localhost; X-Forwarded-For=192.0.2.1                                 | proxy that the node does not know
            """)
    void byDefaultOnlyThisMachinesOwnPagesGetIn(String headers, String refusal) {
        assertVerdict(visit("", "127.0.0.1", headers), refusal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.15  | Host=flows.test; Origin=https://flows.test:8443             |
            2001:db8::7 | Host=node.test; X-Forwarded-Host=flows.test:8443            |
            127.0.0.1   | Host=127.0.0.1:8080                                         |
            192.0.2.16  | Host=flows.test                                             | 192.0.2.16 is not in the setting
            192.0.2.1   | Host=flows.test; X-Forwarded-Host=other.test                | name 'other.test'
            192.0.2.1   | Host=flows.test; Origin=https://flows.test:9443             | only its own pages
            """)
    void behindAProxyOnlyItAndItsNamesGetIn(String peer, String headers, String refusal) {
        assertVerdict(visit(PROXIED, peer, headers), refusal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.1    | 203.0.113.9                            | 203.0.113.9
            192.0.2.1    | 198.51.100.1, 203.0.113.9, 192.0.2.2   | 203.0.113.9
            192.0.2.1    | unknown                                | 192.0.2.1
            198.51.100.7 | 203.0.113.9                            | 198.51.100.7
            """)
    void onlyAProxyIsBelievedAboutTheClient(String peer, String hops, String client) {
        assertThat(visit(PROXIED, peer, "X-Forwarded-For=" + hops).address()).isEqualTo(client);
    }

    @Test
    void theBrowsersUrlHasThePortThatTheProxyDropped() {
        String settings = PROXIED + "; proxy.prefix=/flows/";

        assertThat(visit(settings, "192.0.2.1", "Host=flows.test; X-Forwarded-Proto=https")
                        .base())
                .isEqualTo("https://flows.test:8443/flows");
        assertThat(visit(settings, "127.0.0.1", "Host=localhost:8080").base()).isEqualTo("http://localhost:8080");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host=0.0.0.0                               | passwords would cross the network in the clear
            tls.keystore=node.p12                      | needs either 'keystore' and 'password'
            proxy.hosts=https://flows.test/            | needs a name such as 'flows.example.com'
            proxy.hosts=a; proxy.addresses=10.0.0.0/33 | a network such as '10.0.0.0/24'
            proxy.addresses=192.0.2.1                  | Also give 'web.proxy.hosts'
            proxy.prefix=/a/../b                       | needs a path such as '/millrace'
            proxy.prefix=/api                          | which the node itself serves
            """)
    void refusesSettingsThatAreUnsafeOrMeanNothing(String settings, String message) {
        assertThatThrownBy(() -> settings(settings)).hasMessageContaining(message);
    }

    private static void assertVerdict(Visit visit, String refusal) {
        String verdict = "admitted";
        try {
            visit.checkRoute();
            visit.checkHost(List.of());
            visit.checkOrigin();
        } catch (ApiException e) {
            verdict = e.getMessage();
        }
        assertThat(verdict).contains(refusal == null ? "admitted" : refusal);
    }

    private static Visit visit(String settings, String peer, String headers) {
        Map<String, String> lines = pairs("", headers);
        Arrival arrival = new Arrival(
                "GET",
                "/",
                "HTTP/1.1",
                false,
                Network.literal(peer).orElseThrow(),
                Network.literal("192.0.2.100").orElseThrow(),
                name -> lines.containsKey(name) ? List.of(lines.get(name)) : List.of());
        return new Visit(arrival, settings(settings));
    }

    private static WebSettings settings(String text) {
        return NodeSettings.of(GuardedNode.SECTIONS, pairs("web.", text)).get(WebSettings.class);
    }

    private static Map<String, String> pairs(String prefix, String text) {
        Map<String, String> pairs = new HashMap<>();
        Arrays.stream(text.split("; "))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> pairs.put(prefix + pair[0], pair[1]));
        return pairs;
    }
}
