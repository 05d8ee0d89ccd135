package dev.frametail.cli;

import dev.frametail.client.RunStream;
import dev.frametail.client.ServerAddress;
import dev.frametail.logs.LiveLog;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.ReportJson;
import dev.frametail.stats.Stats;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "stream",
        description = "Sends a log to a server, also one that is still being written.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class StreamCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";
    private static final int LONGEST_DEFAULT_LABEL = 100;
    private static final Duration OUTAGE_AT_END = Duration.ofSeconds(60);
    private static final Duration OUTAGE_AFTER_CTRL_C = Duration.ofSeconds(20);

    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "A log, a folder or zip of logs, or - for standard input.")
    private @Nullable String file;

    @Option(names = "--server", required = true, paramLabel = "URL", description = "Such as http://127.0.0.1:8080.")
    private String server;

    @Option(
            names = "--follow",
            description = "Send rows as they are written, until Ctrl-C. In a folder, follow each new log.")
    private boolean follow;

    @Option(names = "--label", paramLabel = "TEXT", description = "The run's name. Default: the file's.")
    private @Nullable String label;

    @Option(names = "--tag", paramLabel = "NAME=TEXT", description = "A tag of the run, such as release=1.4.")
    private Map<String, String> tags = new LinkedHashMap<>();

    @Option(
            names = "--json",
            description = "Print a line of JSON for each finished run, and all else on standard error.")
    private boolean json;

    @Option(
            names = "--no-channels",
            description = "Send frame times only, without the log's CPU and GPU times and sensors.")
    private boolean noChannels;

    @Option(
            names = "--exec",
            paramLabel = "PROGRAM",
            parameterConsumer = RestOfLine.class,
            description =
                    "Instead of FILE: start this program and send the log that it prints. All that follows is the program's arguments, so put this last.")
    private List<String> program = new ArrayList<>();

    @Mixin
    private SharingFlags sharing;

    @Mixin
    private ReadFlags reading;

    record Json(String run, String link, Stats stats) {}

    static final class RestOfLine implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // The type is picocli's.
        public void consumeParameters(Stack<String> remaining, ArgSpec option, CommandSpec command) {
            List<String> words = new ArrayList<>();
            while (!remaining.isEmpty()) {
                words.add(remaining.pop());
            }
            option.setValue(words);
        }
    }

    @FunctionalInterface
    private interface LiveSource {
        void read(Relay relay, BooleanSupplier stop) throws IOException, InterruptedException;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if ((file == null) == program.isEmpty()) {
            throw new ParameterException(command.commandLine(), "give either a FILE or --exec PROGRAM");
        }
        ServerAddress address = ServerAddress.parse(server);
        ReadOptions options = reading.options();
        PrintWriter screen =
                json ? command.commandLine().getErr() : command.commandLine().getOut();
        StreamDisplay display = new StreamDisplay(screen, Ansi.AUTO.enabled(), System::nanoTime);
        try {
            if (file == null) {
                String name = nameOf(program.get(0));
                sendLive(address, name, display, (relay, stop) -> readProgram(name, options, relay, stop));
            } else if (follow || file.equals(STANDARD_INPUT)) {
                String given = file;
                sendLive(address, nameOf(given), display, (relay, stop) -> read(given, options, relay, stop));
            } else {
                return sendWhole(file, address, display);
            }
            return ExitStatus.DONE;
        } finally {
            display.clear();
        }
    }

    private int sendWhole(String file, ServerAddress address, StreamDisplay display)
            throws IOException, InterruptedException {
        Inputs logs = new Inputs(reading, command.commandLine().getErr(), false, channels());
        List<Recording> captures =
                logs.runs(List.of(file)).stream().map(logs::recording).toList();
        int started = 0;
        try (CtrlC ctrlC = catchCtrlC(display)) {
            while (started < captures.size() && !ctrlC.isPressed()) {
                Recording capture = captures.get(started);
                try (RunStream run = start(address, capture.name(), display, ctrlC)) {
                    started++;
                    display.reading(capture, false);
                    run.giveUpAfter(OUTAGE_AT_END);
                    new Relay(run, display, sharing.sharesNames()).send(capture);
                    finish(run, display);
                }
            }
        } finally {
            if (started > 0) {
                captures.subList(started, captures.size()).forEach(left -> display.note("Not sent: " + left.name()));
            }
        }
        if (started < captures.size()) {
            Main.complain(
                    command.commandLine(),
                    "stopped by Ctrl-C, with " + (captures.size() - started) + " of " + captures.size()
                            + " logs not sent");
            return ExitStatus.FAILED;
        }
        return ExitStatus.DONE;
    }

    private Set<Channel> channels() {
        return noChannels ? Set.of() : Channel.ALL;
    }

    private static CtrlC catchCtrlC(StreamDisplay display) {
        CtrlC ctrlC = new CtrlC();
        ctrlC.whenPressed(() -> display.note("Finishing the run. Press Ctrl-C again to give up on it."));
        return ctrlC;
    }

    /** The run starts before its log does, so that the link can be opened before the game takes the screen. */
    private void sendLive(ServerAddress address, String name, StreamDisplay display, LiveSource source)
            throws IOException, InterruptedException {
        try (CtrlC ctrlC = catchCtrlC(display);
                RunStream run = start(address, name, display, ctrlC)) {
            Relay relay = new Relay(run, display, sharing.sharesNames());
            try {
                source.read(relay, () -> ctrlC.isPressed() || run.hasFailed());
            } catch (BadInputException e) {
                if (relay.hasFrames()) {
                    finish(run, display);
                } else {
                    run.discard();
                }
                throw e;
            }
            finish(run, display);
        }
    }

    private static String nameOf(String file) {
        return file.equals(STANDARD_INPUT)
                ? "standard input"
                : String.valueOf(Path.of(file).toAbsolutePath().normalize().getFileName());
    }

    private void readProgram(String name, ReadOptions options, Relay relay, BooleanSupplier stop)
            throws IOException, InterruptedException {
        try (CaptureProgram capture = CaptureProgram.start(program);
                InputStream pipe = new PipeInput(capture::output, stop)) {
            try {
                LiveLog.readOutput(name, pipe, options, channels(), reading.maxBytes(), relay);
            } catch (BadInputException e) {
                // If the program failed before its first frame, that explains more than the empty log does.
                if (!relay.hasFrames() && !stop.getAsBoolean()) {
                    capture.requireNoFailure();
                }
                throw e;
            }
            if (!stop.getAsBoolean()) {
                capture.requireNoFailure();
            }
        }
    }

    private void read(String file, ReadOptions options, Relay relay, BooleanSupplier stop) throws InterruptedException {
        Path path = Path.of(file);
        boolean isNamedPipe = Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
        try {
            if (file.equals(STANDARD_INPUT) || isNamedPipe) {
                try (InputStream pipe = new PipeInput(
                        () -> file.equals(STANDARD_INPUT) ? System.in : Files.newInputStream(path), stop)) {
                    LiveLog.readOutput(nameOf(file), pipe, options, channels(), reading.maxBytes(), relay);
                }
            } else {
                new LogFollower(path, reading, channels(), relay, stop, Clock.systemUTC()).follow();
            }
        } catch (IOException e) {
            throw BadInputException.invalid(file + ": " + FileErrors.describe(e));
        }
    }

    private RunStream start(ServerAddress address, String name, StreamDisplay display, CtrlC ctrlC)
            throws InterruptedException {
        String brief = name.substring(Math.max(0, name.length() - LONGEST_DEFAULT_LABEL));
        RunStream run = RunStream.start(
                address,
                reading.keys().naming(address).keyFor(address),
                Objects.requireNonNullElse(label, brief),
                tags,
                RunStream.Limits.DEFAULT,
                display);
        ctrlC.whenPressed(() -> run.giveUpAfter(OUTAGE_AFTER_CTRL_C));
        ctrlC.whenPressedAgain(() -> run.giveUpNow("Ctrl-C was pressed again"));
        display.started(run.link());
        return run;
    }

    private void finish(RunStream run, StreamDisplay display) throws IOException {
        run.giveUpAfter(OUTAGE_AT_END);
        Stats stats = run.finish();
        run.refusalOfEvidence().ifPresent(display::note);
        display.finished(stats);
        if (json) {
            PrintWriter out = command.commandLine().getOut();
            out.println(ReportJson.MAPPER.writeValueAsString(
                    new Json(run.link().id(), run.link().toString(), stats)));
            out.flush();
        }
    }
}
