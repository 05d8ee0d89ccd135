package dev.frametail.record.linux;

import dev.frametail.logs.LiveLog;
import dev.frametail.logs.Logs;
import dev.frametail.record.CannotRecordException;
import dev.frametail.record.Game;
import dev.frametail.record.Recorder;
import dev.frametail.record.SystemWatch;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a game under MangoHud, and watches the system until the run is over. */
public record LinuxRecorder(Game game) implements Recorder {
    private static final Duration SAMPLE_PERIOD = Duration.ofMillis(20);
    private static final long POLL_MS = 200;

    /** Each stretch costs MangoHud 0.6.8 over a second to start, and the last one is lost when the game ends. */
    private static final int STRETCH_SECONDS = 10;

    private static final long FIRST_FRAME_NANOS = 30 * Nanos.PER_SECOND;

    /** With {@code --seconds}, how much longer a game may take to load. */
    private static final long LONGEST_LOAD_NANOS = 180 * Nanos.PER_SECOND;

    private static final Duration TIME_TO_END = Duration.ofSeconds(5);
    private static final long FULL_DISK_BYTES = 1 << 20;

    /** Steam puts its own programs first, and the game after them. */
    @Override
    public String subject() {
        List<String> words = game.words();
        List<String> last = words.subList(words.lastIndexOf("--") + 1, words.size());
        boolean isSteam = words.contains("SteamLaunch") && !last.isEmpty();
        String program = words.stream()
                .filter(word -> word.matches("(?i).*\\.exe"))
                .findFirst()
                .orElse(isSteam ? last.get(0) : words.get(0));
        return program.substring(program.lastIndexOf('/') + 1);
    }

    @Override
    public Result record(Request request) throws InterruptedException {
        try {
            return new Run(game, MangoHud.find(System.getenv(), Path.of("/etc/os-release")), request).record();
        } catch (IOException e) {
            throw new CannotRecordException("recording cannot start: " + e.getMessage());
        }
    }

    private static final class Run {
        private final Request request;
        private final MangoHud mangoHud;
        private final ProcessBuilder launch;
        private final Path settingsFile;
        private final LogFolder logs;
        private final ProcProbe probe;
        private final boolean isInStretches;
        private @Nullable LiveTail tail;
        private long restarts;

        Run(Game game, MangoHud mangoHud, Request request) throws IOException {
            this.request = request;
            this.mangoHud = mangoHud;
            Path folder = Files.createDirectory(request.workFolder().resolve("logs"));
            settingsFile = request.workFolder().resolve("MangoHud.conf");
            logs = new LogFolder(folder);
            launch = game.process(mangoHud.wrapper());
            Duration length = request.length();
            isInStretches = length == null && mangoHud.writesAtEnd();
            if (isInStretches) {
                List<String> settings = MangoHud.logSettings(folder, STRETCH_SECONDS);
                MangoHud.configureByFile(launch.environment(), game.words(), settings, settingsFile);
            } else {
                MangoHud.configure(
                        launch.environment(), MangoHud.logSettings(folder, length == null ? 0 : length.toSeconds()));
            }
            probe = new ProcProbe(
                    Path.of("/"), folder.toString(), ProcessHandle.current().pid());
        }

        /** Throws an IOException only before the game has started. */
        Result record() throws IOException, InterruptedException {
            probe.shortcomings().forEach(request.notes());
            if (isInStretches) {
                request.notes()
                        .accept("This MangoHud is older than 0.6.9, so it records " + STRETCH_SECONDS + " s at a time,"
                                + " misses over a second in between, and loses the last stretch. --seconds N or a newer"
                                + " MangoHud records every frame.");
            }
            try (SystemWatch watch = SystemWatch.start(probe, SAMPLE_PERIOD, request)) {
                Process launcher = launch.start();
                probe.launched(launcher.pid());
                try {
                    boolean isTimeUp = follow(launcher);
                    List<Long> processes = probe.gameIds();
                    watch.close();
                    int status = launcher.isAlive() || request.stop().getAsBoolean() ? 0 : launcher.exitValue();
                    if (isTimeUp && request.endsGame()) {
                        end(launcher, processes);
                    }
                    return new Result(read(watch, status), status);
                } catch (IOException | BadInputException e) {
                    request.notes().accept("The frames cannot be read: " + e.getMessage());
                    return new Result(null, launcher.isAlive() ? 0 : launcher.exitValue());
                }
            }
        }

        /** Waits until the game has ended, the user has stopped it, or the time is up; and says whether it is the last. */
        private boolean follow(Process launcher) throws IOException, InterruptedException {
            long startNanos = System.nanoTime();
            long lengthNanos = request.length() == null ? 0 : request.length().toNanos();
            long dueNanos = FIRST_FRAME_NANOS + (mangoHud.writesAtEnd() ? lengthNanos : 0);
            try {
                for (boolean hasWarned = false; ; ) {
                    Thread.sleep(POLL_MS);
                    boolean isOver = request.stop().getAsBoolean() || !(launcher.isAlive() || probe.isGameBusy());
                    List<LogPart> parts = poll();
                    long waitedNanos = System.nanoTime() - startNanos;
                    if (isOver) {
                        return false;
                    }
                    boolean isLogged =
                            parts.stream().anyMatch(part -> part.isComplete() && part.elapsedNanos() >= lengthNanos);
                    if (lengthNanos > 0
                            && (isLogged || (parts.isEmpty() && waitedNanos > lengthNanos + LONGEST_LOAD_NANOS))) {
                        return true;
                    }
                    if (parts.isEmpty() && waitedNanos > dueNanos && !hasWarned) {
                        hasWarned = true;
                        request.notes().accept("No frames yet. Still waiting for the game to draw; Ctrl-C gives up.");
                    }
                }
            } finally {
                if (tail != null) {
                    tail.finish();
                }
            }
        }

        private List<LogPart> poll() throws IOException {
            logs.poll();
            List<LogPart> parts = logs.ofGame();
            if (isInStretches && logs.completed() > restarts) {
                restarts = logs.completed();
                restartLog();
            }
            if (!parts.isEmpty()) {
                probe.drawnBy(parts.get(0).program());
                LiveLog.Listener live = request.live();
                if (tail == null && live != null && !mangoHud.writesAtEnd()) {
                    tail = new LiveTail(parts.get(0), live);
                }
            }
            if (tail != null) {
                tail.catchUp();
            }
            return parts;
        }

        private void restartLog() {
            try {
                Files.writeString(settingsFile, "\n", StandardOpenOption.APPEND);
            } catch (IOException e) {
                request.notes().accept("No more frames can be recorded: " + e.getMessage());
            }
        }

        private @Nullable Recording read(SystemWatch watch, int status) throws IOException {
            List<LogPart> parts = logs.ofGame();
            if (request.workFolder().toFile().getUsableSpace() < FULL_DISK_BYTES) {
                request.notes()
                        .accept("The disk of " + request.workFolder().getParent()
                                + " is full, so the recording ends where it filled up.");
            }
            if (status != 0) {
                request.notes().accept("The game ended with status " + status + ".");
            }
            if (parts.isEmpty()) {
                request.notes().accept("No frames were recorded. " + whyNoFrames());
                return null;
            }
            String program = parts.get(0).program();
            if (logs.programs() > 1) {
                request.notes().accept("Several programs drew frames. " + program + " drew the most, and is kept.");
            }
            try (JoinedLog log = new JoinedLog(parts)) {
                Recording frames = Logs.recordings(
                                program, log, ReadOptions.AUTOMATIC, Channel.ALL, Long.MAX_VALUE, Integer.MAX_VALUE)
                        .get(0);
                Recording recording = parts.size() == 1
                        ? frames
                        : frames.withNote("It joins " + parts.size() + " logs, and leaves out the time between them.");
                long[] endNanos = log.endNanosOfLast(frames.frames().rows());
                return endNanos.length == frames.frames().rows() ? watch.addTo(recording, endNanos) : recording;
            }
        }

        private String whyNoFrames() {
            String drawing = "MangoHud sees a game that has drawn with Vulkan or OpenGL for two seconds. It cannot see"
                    + " into a Flatpak or a Snap, nor a game that an open Steam starts: there, use the launch option.";
            if (!mangoHud.writesAtEnd()) {
                return drawing;
            }
            long seconds = request.length() == null
                    ? STRETCH_SECONDS
                    : request.length().toSeconds();
            return "This MangoHud writes nothing until it has logged for " + seconds + " s. " + drawing;
        }

        /** The user asked for that with {@code --runs}. A game that does not obey would spoil the next run. */
        private static void end(Process launcher, List<Long> ids) throws InterruptedException {
            List<ProcessHandle> processes = Stream.concat(
                            Stream.of(launcher.toHandle()), ids.stream().flatMap(id -> ProcessHandle.of(id).stream()))
                    .toList();
            processes.forEach(ProcessHandle::destroy);
            long deadline = System.nanoTime() + TIME_TO_END.toNanos();
            while (processes.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() < deadline) {
                TimeUnit.MILLISECONDS.sleep(POLL_MS / 4);
            }
            processes.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
