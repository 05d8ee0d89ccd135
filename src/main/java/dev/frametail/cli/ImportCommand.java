package dev.frametail.cli;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.client.Api;
import dev.frametail.client.ClientException;
import dev.frametail.client.ServerAddress;
import dev.frametail.intake.FolderLabels;
import dev.frametail.library.Addition;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.ReportJson;
import dev.frametail.report.Wording;
import dev.frametail.report.export.Bundle;
import dev.frametail.report.export.PrivateLogs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Adds a folder's logs to the library on a server. Those that are already there are passed over.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class ImportCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final long POLL_MILLIS = 1000;
    private static final int UPLOADS_AT_ONCE = 4;

    /** Enough to tell a layout by, and few enough for one request. */
    private static final int MOST_PATHS_SHOWN = 1000;

    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "FOLDER",
            description = "A folder of logs, such as CapFrameX's or MangoHud's; or one log or zip.")
    private Path folder;

    @Option(names = "--server", required = true, paramLabel = "URL", description = "Such as http://127.0.0.1:8080.")
    private String server;

    @Option(names = "--follow", description = "Go on until Ctrl-C, and add each new log once it has been written.")
    private boolean follow;

    @Option(
            names = "--layout",
            paramLabel = "LEVELS",
            description =
                    "The label that each level of folders gives, as in game/resolution/gpu; or none. Default: as their names tell.")
    private @Nullable String layout;

    @Option(names = "--label", paramLabel = "NAME=TEXT", description = "A label for every run, such as driver=560.70.")
    private Map<String, String> labels = new LinkedHashMap<>();

    @Option(names = "--project", paramLabel = "ID", description = "Default: the key's.")
    private @Nullable String project;

    @Mixin
    private SharingFlags sharing;

    @Mixin
    private ReadFlags reading;

    private final Map<String, FolderScan.Entry> sent = new ConcurrentHashMap<>();
    private final AtomicInteger added = new AtomicInteger();
    private final AtomicInteger alreadyThere = new AtomicInteger();
    private final AtomicInteger skipped = new AtomicInteger();
    private String shownLayout = "/";

    @Override
    public Integer call() throws InterruptedException {
        if (!Files.exists(folder)) {
            throw BadInputException.invalid(folder + ": there is no such file or folder");
        }
        if (layout != null) {
            FolderLabels.named(layout, List.of());
        }
        ServerAddress address = ServerAddress.parse(server);
        Api api = new Api(address, reading.keys().naming(address).keyFor(address), PATIENCE);
        String path = "/projects/" + Api.encode(project == null ? homeOf(api) : project);
        try {
            if (follow) {
                follow(api, path);
            } else {
                List<FolderScan.Entry> all = FolderScan.of(folder, this::skip);
                send(api, path, all, all, () -> false);
            }
        } finally {
            say("Added " + Wording.counted(added.get(), "run") + "; " + alreadyThere + " already there; "
                    + Wording.counted(skipped.get(), "file") + " skipped.");
        }
        if (!follow && added.get() + alreadyThere.get() == 0) {
            throw BadInputException.invalid(folder + ": no log was found that could be added");
        }
        say("The library is at " + address + "/library");
        return ExitStatus.DONE;
    }

    private static String homeOf(Api api) {
        JsonNode project = api.get("/session", JsonNode.class).path("project");
        if (!project.isTextual()) {
            throw BadInputException.invalid(api + ": a library needs a project's key that may write, in "
                    + KeyFlags.VARIABLE + " or --token-file");
        }
        return project.asText();
    }

    /**
     * Sends a file once it has stayed the same for two looks. If it grows after all, it is sent again, and the server puts
     * it in place of its beginning. While the server is away, the files wait.
     */
    private void follow(Api api, String path) throws InterruptedException {
        say("Watching " + folder + ". Ctrl-C ends it.");
        Deque<Set<FolderScan.Entry>> looks = new ArrayDeque<>(List.of(Set.of(), Set.of()));
        Set<String> told = new HashSet<>();
        boolean isAway = false;
        try (CtrlC ctrlC = new CtrlC()) {
            for (; !ctrlC.isPressed(); Thread.sleep(POLL_MILLIS)) {
                List<FolderScan.Entry> all = FolderScan.of(folder, problem -> {
                    if (told.add(problem)) {
                        skip(problem);
                    }
                });
                Set<FolderScan.Entry> earlier = looks.removeFirst();
                looks.addLast(Set.copyOf(all));
                try {
                    send(
                            api,
                            path,
                            all,
                            all.stream()
                                    .filter(file -> earlier.contains(file) && !file.equals(sent.get(file.path())))
                                    .toList(),
                            ctrlC::isPressed);
                    isAway = false;
                } catch (ClientException e) {
                    if (e.isBadInput()) {
                        throw e;
                    }
                    if (!isAway) {
                        Main.complain(command.commandLine(), e.getMessage() + ". Trying again.");
                    }
                    isAway = true;
                }
            }
        }
    }

    private void send(
            Api api, String path, List<FolderScan.Entry> all, List<FolderScan.Entry> due, BooleanSupplier isStopped)
            throws InterruptedException {
        if (due.isEmpty()) {
            return;
        }
        Map<String, String> query = new LinkedHashMap<>(
                ReportJson.MAPPER.convertValue(reading.options(), new TypeReference<Map<String, String>>() {}));
        labels.forEach((name, value) -> query.put("label." + name, value));
        query.put("timeZone", ZoneId.systemDefault().getId());
        // The server sees all the paths in a zip that is given by itself.
        query.put("layout", Files.isDirectory(folder) ? layoutOf(api, path, all) : layout);
        AtomicReference<ClientException> failure = new AtomicReference<>();
        ExecutorService uploads = Executors.newFixedThreadPool(UPLOADS_AT_ONCE);
        for (FolderScan.Entry file : due) {
            uploads.execute(() -> {
                try {
                    if (failure.get() == null && !isStopped.getAsBoolean()) {
                        send(api, path, query, file);
                    }
                } catch (ClientException e) {
                    failure.compareAndSet(null, e);
                }
            });
        }
        uploads.shutdown();
        uploads.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
        ClientException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private String layoutOf(Api api, String path, List<FolderScan.Entry> all) {
        int step = 1 + all.size() / MOST_PATHS_SHOWN;
        List<String> paths = IntStream.range(0, all.size())
                .filter(index -> index % step == 0)
                .mapToObj(index -> all.get(index).path())
                .map(file -> file.toLowerCase(Locale.ROOT).endsWith(".zip") ? file + "/log" : file)
                .toList();
        String found;
        if (layout != null) {
            found = FolderLabels.named(layout, paths).toString();
        } else {
            JsonNode guess = api.post(path + "/layout", Map.of("paths", paths), JsonNode.class);
            found = guess.path("layout").asText();
            if (!guess.path("certain").asBoolean()) {
                throw BadInputException.invalid("the folders' names do not tell what they stand for, as in "
                        + paths.get(paths.size() / 2) + ". Give a label for each level, as in --layout "
                        + found.substring(1) + ", or --layout none");
            }
        }
        if (!found.equals(shownLayout)) {
            say("The folders give the labels " + found.substring(1) + ".");
            shownLayout = found;
        }
        return found;
    }

    private void send(Api api, String path, Map<String, String> shared, FolderScan.Entry file) {
        Map<String, String> query = new LinkedHashMap<>(shared);
        query.put("name", file.path());
        query.put(
                "modified",
                file.modifiedAt().isBefore(Instant.EPOCH)
                        ? null
                        : file.modifiedAt().toString());
        String address = query.entrySet().stream()
                .filter(one -> one.getValue() != null)
                .map(one -> Api.encode(one.getKey()) + "=" + Api.encode(one.getValue()))
                .collect(Collectors.joining("&", path + "/runs?", ""));
        try (InputStream in = open(file, api.server())) {
            Addition.Outcome outcome = api.upload(address, in, Addition.Outcome.class);
            added.addAndGet(outcome.added().size());
            alreadyThere.addAndGet(outcome.alreadyThere().size());
            outcome.skipped().forEach(one -> skip(one.reason()));
            if (follow) {
                outcome.added()
                        .forEach(run -> say(run.label() + ": " + Objects.requireNonNullElse(run.finding(), "Added.")
                                + " " + api + "/runs/" + run.id()));
            }
        } catch (Api.FileRefused e) {
            skip(
                    String.valueOf(e.getMessage()).startsWith(file.path())
                            ? String.valueOf(e.getMessage())
                            : file.path() + ": " + e.getMessage());
        } catch (BadInputException e) {
            skip(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            skip(file.path() + ": " + FileErrors.describe(e));
        }
        sent.put(file.path(), file);
    }

    /** A recording names the user's other programs, and those names go to another machine only by consent. */
    private InputStream open(FolderScan.Entry file, ServerAddress server) throws IOException {
        Bundle.Original log = new Bundle.Original(file.path(), () -> Files.newInputStream(file.file()), file.path());
        boolean keepsNames = server.isLoopback() || sharing.sharesNames();
        return (keepsNames ? log : PrivateLogs.withoutSystemsNames(log))
                .opener()
                .open();
    }

    private void skip(String reason) {
        skipped.incrementAndGet();
        command.commandLine().getErr().println("Skipped " + Wording.printable(reason));
    }

    private void say(String line) {
        command.commandLine().getOut().println(Wording.printable(line));
        command.commandLine().getOut().flush();
    }
}
