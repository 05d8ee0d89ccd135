package dev.frametail.cluster;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where this node listens for the others, and the {@code host:port} at which it looks for each of them. */
public record Membership(InetAddress host, int port, List<String> members) {
    private static final Pattern MEMBER = Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+]):([1-9]\\d{0,4})");

    /** A member must name its port, because Hazelcast would try several. */
    public static List<String> parseMembers(String text) {
        List<String> members =
                Stream.of(text.split("[,\\s]+")).filter(one -> !one.isEmpty()).toList();
        for (String member : members) {
            Matcher parts = MEMBER.matcher(member);
            if (!parts.matches() || Integer.parseInt(parts.group(1)) > 65_535) {
                throw new IllegalArgumentException("expected host:port, such as 10.0.0.1:5701, not '" + member + "'");
            }
        }
        return members;
    }

    public static InetAddress parseHost(String text) {
        try {
            InetAddress host = InetAddress.getByName(text);
            if (text.isEmpty() || host.isAnyLocalAddress()) {
                throw new IllegalArgumentException(
                        "expected the one address at which other nodes reach this one, not '" + text + "'");
            }
            return host;
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("no address is known for '" + text + "'", e);
        }
    }

    public String address() {
        return host.getHostAddress() + ":" + port;
    }
}
