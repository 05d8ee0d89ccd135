package dev.frametail.client;

import dev.frametail.project.KeyText;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The secret that a command may show, and to whom.
 *
 * @param given the user's key, which goes only to {@code named} and to the address at which it was made
 * @param named the server that the user named for it; null if they named none
 */
public record Keyring(@Nullable String given, @Nullable ServerAddress named, LocalServer local) {
    public Keyring {
        // The JDK would refuse some other keys with a message that quotes them.
        if (given != null && !given.matches("\\p{Graph}+")) {
            throw ClientException.badInput("the key or token must be one word of ASCII characters");
        }
    }

    /** Null if there is none for this server. */
    public @Nullable String keyFor(ServerAddress server) {
        boolean isItsServer = given != null
                && (server.equals(named)
                        || KeyText.wasMadeAt(given, URI.create(server.base()).getRawAuthority()));
        return isItsServer ? given : local.tokenFor(server).orElse(null);
    }

    @Override
    public String toString() {
        return "Keyring[hidden]";
    }
}
