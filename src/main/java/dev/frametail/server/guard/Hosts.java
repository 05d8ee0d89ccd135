package dev.frametail.server.guard;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The names that this server answers to. Whoever owns another name can point it at this machine, and a browser then takes
 * the server for part of their site. Nobody can do that with an address, so every address is admitted.
 *
 * @param names in lower case; {@code *} is any name, and {@code *.example.org} any below that one
 */
public record Hosts(Set<String> names) {
    /** Parses a comma-separated list, such as {@code frames.example.org, *.lab.example.org}. */
    public static Hosts parse(String list) {
        Hosts hosts = new Hosts(Set.of()).and(Arrays.asList(list.split(",", -1)));
        for (String name : hosts.names) {
            if (!name.matches("\\*|(\\*\\.)?\\w[\\w.-]*") && !isAddress(name)) {
                throw new IllegalArgumentException(
                        "expected * or names such as frames.example.org, without a scheme or port, not '" + name + "'");
            }
        }
        return hosts;
    }

    public Hosts and(Collection<String> more) {
        return new Hosts(Stream.concat(names.stream(), more.stream().map(Hosts::normalised))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toUnmodifiableSet()));
    }

    /** Browsers resolve every name below localhost themselves, so none of those can be another site's. */
    public Hosts andThisMachine() {
        String machine = machineName();
        String first = machine.replaceFirst("\\..*", "");
        return and(List.of("localhost", "*.localhost", machine, first, first + ".local"));
    }

    /** @param host without its port */
    boolean admits(String host) {
        String given = normalised(host);
        return isAddress(given)
                || names.stream()
                        .anyMatch(
                                name -> name.startsWith("*") ? given.endsWith(name.substring(1)) : given.equals(name));
    }

    private static boolean isAddress(String host) {
        return NetUtil.isValidIpV4Address(host) || NetUtil.isValidIpV6Address(host);
    }

    private static String normalised(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    }

    private static String machineName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            // The JDK tells a name that it cannot resolve only in this message, as "name: reason".
            return String.valueOf(e.getMessage()).replaceFirst(":.*", "");
        }
    }
}
