package dev.frametail.project;

import dev.frametail.run.Token;
import java.util.HexFormat;
import java.util.Locale;

/**
 * What a key looks like: a prefix that scanners for leaked keys can find, a digest of the address at which it was made,
 * and its secret. By that digest a command tells a link to the key's own server from a stranger's link.
 */
public final class KeyText {
    private static final String PREFIX = "ftk_";
    private static final int DIGEST_BYTES = 10;

    private KeyText() {}

    /** {@code authority} is a host, with its port if the address has one. */
    static Token random(String authority) {
        return new Token(startFor(authority) + Token.random().secret());
    }

    public static boolean isKey(Token token) {
        return token.secret().startsWith(PREFIX);
    }

    public static boolean wasMadeAt(String key, String authority) {
        return key.startsWith(startFor(authority));
    }

    private static String startFor(String authority) {
        String usual = authority.toLowerCase(Locale.ROOT).replaceFirst("^localhost(?=:|$)", "127.0.0.1");
        return PREFIX + HexFormat.of().formatHex(new Token(usual).hash(), 0, DIGEST_BYTES) + "_";
    }
}
