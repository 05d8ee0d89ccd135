package dev.frametail.cli;

import dev.frametail.client.LocalServer;
import dev.frametail.project.Sessions;
import dev.frametail.run.Token;
import dev.frametail.server.Server;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.SettingException;
import dev.frametail.server.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Runs the server and prints its address.",
        footer = "%nEach setting can also come from FRAMETAIL_<NAME>, such as FRAMETAIL_DATA_DIR.",
        modelTransformer = SettingFlags.class,
        abbreviateSynopsis = true,
        sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--open", description = "Open the first page in your browser once the server is ready.")
    private boolean opensBrowser;

    @Override
    public Integer call() throws InterruptedException, IOException {
        Settings settings = SettingFlags.resolve(command);
        System.setProperty("org.slf4j.simpleLogger.log.dev.frametail", settings.get(Setting.LOG_LEVEL));
        // Vert.x's own resolver holds a UDP socket on all interfaces for each event loop. The system's holds none.
        System.setProperty("vertx.disableDnsResolver", "true");

        LocalServer local = new LocalServer(settings.get(Setting.DATA_DIR));
        Optional<Token> ownToken =
                settings.get(Setting.OPERATOR_TOKEN).isPresent() ? Optional.empty() : tokenOf(local, settings);
        Server server = new Server(ownToken.map(settings::withOperatorToken).orElse(settings));
        // The hook is the one way to stop: after Ctrl-C, after SIGTERM, and after a start that fails halfway.
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "frametail-shutdown"));
        Server.Ready ready = server.start();

        PrintWriter out = command.commandLine().getOut();
        // Browsers refuse to open 0.0.0.0.
        String localAddress = ready.uri().toString().replace("//0.0.0.0:", "//127.0.0.1:");
        if (ownToken.isPresent()) {
            local.announce(URI.create(localAddress));
        }
        out.println("Frametail is ready at " + localAddress);
        if (ownToken.isPresent()) {
            // Output that goes to no terminal is probably kept in a log.
            boolean isLogged = !Help.Ansi.AUTO.enabled();
            out.println("Sign in as its operator" + (isLogged ? ", within an hour: " : ": ") + localAddress
                    + server.signInLinks().issue(isLogged ? Duration.ofHours(1) : Sessions.LONGEST, false));
        }
        out.println("Runs are kept by " + ready.database() + ". Ctrl-C stops the server.");
        if (ready.ownMetrics() != null) {
            out.println("Metrics are at " + ready.ownMetrics());
        }
        if (!InetAddress.getByName(ready.uri().getHost()).isLoopbackAddress()) {
            out.println(whatStrangersMayDo(settings));
        }
        List<URI> lan = LanAddresses.of(ready.uri());
        lan.forEach(address -> out.println("On your network: " + address));
        if (!lan.isEmpty()) {
            URI test = lan.get(0).resolve("/device");
            out.println("Scan this to test a phone at " + test);
            out.println(QrCodes.draw(test.toString(), Help.Ansi.AUTO.enabled()));
        }
        if (opensBrowser) {
            // Other users of the machine can see a command's arguments, so this link works only once.
            boolean signsIn =
                    ownToken.isPresent() || settings.get(Setting.OPERATOR_TOKEN).isPresent();
            String link = signsIn ? server.signInLinks().issue(Duration.ofMinutes(2), true) : "";
            DefaultBrowser.open(
                    localAddress + link,
                    failure ->
                            Main.complain(command.commandLine(), link.isEmpty() ? failure : failure.replace(link, "")));
        }
        Thread.currentThread().join();
        return ExitStatus.DONE;
    }

    /** A server with an external database needs no data directory, and goes without an operator if it cannot have one. */
    private Optional<Token> tokenOf(LocalServer local, Settings settings) {
        try {
            String token = local.token();
            if (!token.matches("\\p{Graph}{16,}")) {
                throw new SettingException(
                        local.tokenFile() + " holds no token of 16 characters or more; delete it to get a new one");
            }
            return Optional.of(new Token(token));
        } catch (IOException e) {
            // The embedded database reports such a folder itself, and ends the start.
            if (settings.get(Setting.DATABASE_URL).isPresent()) {
                Main.complain(
                        command.commandLine(),
                        "nobody is the operator: " + local.tokenFile() + " cannot be kept (" + FileErrors.describe(e)
                                + "); set operator-token");
            }
            return Optional.empty();
        }
    }

    private static String whatStrangersMayDo(Settings settings) {
        int cap = settings.get(Setting.MAX_VISITOR_MB);
        return switch (settings.get(Setting.VISITORS)) {
            case ALL ->
                "Anyone who reaches this server can take the tests, add to the scale, and stream and upload "
                        + (cap == 0 ? "without a cap" : "up to " + cap + " MiB in all")
                        + ".\nProjects stay private. To allow less, use --visitors tests or --visitors none.";
            case TESTS ->
                "Anyone who reaches this server can take the two browser tests and add to the scale. All else needs a key or a sign-in.";
            case NONE ->
                "Anyone who reaches this server can read its help and open links that they were given. All else needs a key or a sign-in.";
        };
    }
}
