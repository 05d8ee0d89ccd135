package dev.frametail.server.access;

import dev.frametail.run.Token;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The codes in the links that {@code serve} prints and opens. They sign the operator in, and stand in for the token so that
 * it reaches no log, command line or browser history. They are kept in memory, and end with the process.
 */
public final class SignInLinks {
    private final InstantSource clock;
    private final Map<String, Code> codes = new ConcurrentHashMap<>();

    private record Code(Instant expiresAt, boolean isForOneUse) {}

    public SignInLinks(InstantSource clock) {
        this.clock = clock;
    }

    /** A path. The code is its fragment, which a browser sends to nobody. */
    public String issue(Duration lifetime, boolean isForOneUse) {
        Token code = Token.random();
        codes.put(digest(code), new Code(clock.instant().plus(lifetime), isForOneUse));
        return "/sign-in#" + code.secret();
    }

    public boolean redeem(Token given) {
        Code code = codes.get(digest(given));
        return code != null
                && clock.instant().isBefore(code.expiresAt())
                && (!code.isForOneUse() || codes.remove(digest(given)) != null);
    }

    private static String digest(Token code) {
        return HexFormat.of().formatHex(code.hash());
    }
}
