package dev.frametail.server.guard;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The proxies whose X-Forwarded-For header is trusted. Only IP addresses count: DNS is never asked. */
public record Proxies(List<IpSubnetFilterRule> ranges) {
    /** IPv6 clients count by their /64, since a subscriber owns all of it and could change address at will. */
    private static final int IPV6_NETWORK_BYTES = 8;

    /** Parses a comma-separated list of addresses and CIDR ranges. */
    public static Proxies parse(String list) {
        return new Proxies(Arrays.stream(list.split(",", -1))
                .map(String::strip)
                .filter(range -> !range.isEmpty())
                .map(Proxies::range)
                .toList());
    }

    /**
     * The client to count a request against. Empty for loopback, which is exempt unless proxies are configured. Each
     * proxy appends its peer to X-Forwarded-For, so the list is read from the right, and only as far as trusted proxies
     * wrote it.
     */
    Optional<String> clientOf(String peer, List<String> forwardedFor) {
        InetAddress client = literal(peer);
        if (client == null || (ranges.isEmpty() && client.isLoopbackAddress())) {
            return Optional.empty();
        }
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        for (int hop = hops.length - 1; hop >= 0 && includes(client); hop--) {
            InetAddress earlier = literal(hops[hop].strip().replaceFirst("^([\\d.]+|\\[.*]):\\d+$", "$1"));
            if (earlier == null) {
                break;
            }
            client = earlier;
        }
        byte[] bytes = client.getAddress();
        return Optional.of(HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES)));
    }

    /** From loopback, and not passed on by a proxy there. */
    public static boolean isFromThisMachine(HttpServerRequest request) {
        InetAddress peer = literal(request.remoteAddress().hostAddress());
        return peer != null
                && peer.isLoopbackAddress()
                && Stream.of("X-Forwarded-For", "Forwarded", "X-Real-IP", "Via").noneMatch(request.headers()::contains);
    }

    /** A proxy's address alone is not enough: a browser on the proxy's machine has it too. */
    boolean forwarded(String peer, List<String> forwardedFor) {
        InetAddress address = literal(peer);
        return address != null && includes(address) && !forwardedFor.isEmpty();
    }

    private boolean includes(InetAddress address) {
        return ranges.stream().anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
    }

    private static IpSubnetFilterRule range(String text) {
        String[] parts = text.split("/", 2);
        InetAddress address = literal(parts[0]);
        if (address == null || (parts.length == 2 && !parts[1].matches("\\d{1,3}"))) {
            throw new IllegalArgumentException("expected addresses or ranges such as 10.0.0.0/8, not '" + text + "'");
        }
        int bits = parts.length == 2 ? Integer.parseInt(parts[1]) : Byte.SIZE * address.getAddress().length;
        return new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
    }

    private static @Nullable InetAddress literal(String text) {
        return NetUtil.createInetAddressFromIpAddressString(text.replaceFirst("%.*", ""));
    }
}
