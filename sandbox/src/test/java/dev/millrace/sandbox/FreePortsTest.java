package dev.millrace.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

final class FreePortsTest {
    @Test
    void aClaimedPortIsNotGivenAgainThoughItsServerHasNotStarted() throws IOException {
        int port = FreePorts.claim();

        assertThat(FreePorts.claimFrom(port)).isNotEqualTo(port);
        try (ServerSocket server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThat(server.getLocalPort()).isEqualTo(port);
        }
    }
}
