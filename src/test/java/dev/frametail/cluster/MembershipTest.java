package dev.frametail.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.spi.properties.ClusterProperty;
import com.hazelcast.spi.properties.HazelcastProperties;
import dev.frametail.server.settings.SettingException;
import dev.frametail.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MembershipTest {
    @Test
    void hazelcastIsConfiguredToSpeakToTheMembersAlone() {
        Config config = HazelcastConfig.of(new Membership(InetAddress.getLoopbackAddress(), 1, List.of("127.0.0.1:1")));

        JoinConfig join = config.getNetworkConfig().getJoin();
        HazelcastProperties properties = new HazelcastProperties(config);
        assertThat(join.getTcpIpConfig().getMembers()).containsExactly("127.0.0.1:1");
        assertThat(join.getMulticastConfig().isEnabled()).isFalse();
        assertThat(join.getAutoDetectionConfig().isEnabled()).isFalse();
        assertThat(config.getNetworkConfig().isPortAutoIncrement()).isFalse();
        assertThat(List.of(
                        ClusterProperty.PHONE_HOME_ENABLED,
                        ClusterProperty.SHUTDOWNHOOK_ENABLED,
                        ClusterProperty.SOCKET_SERVER_BIND_ANY,
                        ClusterProperty.SOCKET_CLIENT_BIND_ANY))
                .noneMatch(properties::getBoolean);
    }

    @Test
    void membersAreNamesOrAddressesWithPorts() {
        assertThat(Membership.parseMembers("a.internal:1, 127.0.0.1:65535,[::1]:5701"))
                .containsExactly("a.internal:1", "127.0.0.1:65535", "[::1]:5701");
    }

    @ParameterizedTest
    @ValueSource(strings = {"node", "node:0", "node:65536", ":5701", "::1:5701", "127.0.0.*:5701"})
    void anyOtherMemberIsRefusedByName(String member) {
        assertThatThrownBy(() -> Membership.parseMembers("good:1," + member)).hasMessageEndingWith("'" + member + "'");
    }

    @Test
    void theHostCannotBeEveryInterface() {
        assertThatThrownBy(() -> Membership.parseHost("0.0.0.0")).hasMessageContaining("the one address");
    }

    @Test
    void aClusterNeedsASharedDatabase() {
        assertThatThrownBy(() -> TestServer.start("database-url=", "cluster-members=127.0.0.1:1"))
                .hasCauseInstanceOf(SettingException.class)
                .hasMessageContaining("database-url");
    }

    @Test
    void aClusterPortThatIsTakenStopsTheStart() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + taken.getLocalPort();

            assertThatThrownBy(() ->
                            TestServer.start("cluster-members=" + address, "cluster-port=" + taken.getLocalPort()))
                    .hasMessageContaining("Cannot join the cluster from " + address);
        }
    }
}
