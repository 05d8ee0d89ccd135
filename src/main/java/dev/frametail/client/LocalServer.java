package dev.frametail.client;

import dev.frametail.platform.Platform;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * The operator's token that {@code serve} keeps in its data directory, and the address at which it is running. Commands
 * of the same user find both there, and give the token to that address alone.
 */
public record LocalServer(Path dataDir) {
    public Path tokenFile() {
        return dataDir.resolve("operator-token");
    }

    /** Makes one the first time. */
    public String token() throws IOException {
        if (!Files.exists(tokenFile())) {
            byte[] secret = new byte[24];
            new SecureRandom().nextBytes(secret);
            Path draft = Files.createTempFile(Files.createDirectories(dataDir), ".token-", ".draft");
            Platform.CURRENT.restrictToOwner(draft);
            Files.writeString(
                    draft, HexFormat.of().formatHex(secret) + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, tokenFile());
        }
        return Files.readString(tokenFile()).strip();
    }

    /** Notes that this process listens at the address, for as long as it lives. */
    public void announce(URI address) throws IOException {
        Files.writeString(
                addressFile(),
                address + " " + ProcessHandle.current().pid() + " " + startOf(ProcessHandle.current()) + "\n");
        addressFile().toFile().deleteOnExit();
    }

    /** Empty for any other server, also one on loopback: that may be another user's, or the end of a tunnel. */
    Optional<String> tokenFor(ServerAddress server) {
        try {
            List<String> noted = List.of(Files.readString(addressFile()).strip().split(" ", -1));
            String address = server.base().replace("://localhost:", "://127.0.0.1:");
            boolean isThisOne = noted.size() == 3
                    && address.matches("https?://(127\\.[\\d.]+|\\[::1]):\\d+")
                    && address.equals(noted.get(0).replace("://localhost:", "://127.0.0.1:"))
                    && ProcessHandle.of(Long.parseLong(noted.get(1)))
                            .filter(process -> Math.abs(startOf(process) - Long.parseLong(noted.get(2))) < 60)
                            .isPresent();
            return isThisOne ? Optional.of(Files.readString(tokenFile()).strip()) : Optional.empty();
        } catch (IOException | NumberFormatException noServerHere) {
            return Optional.empty();
        }
    }

    /** In seconds. A process id is used again once its process has been killed. */
    private static long startOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
    }

    private Path addressFile() {
        return dataDir.resolve("address");
    }
}
