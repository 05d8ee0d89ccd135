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
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a game under MangoHud, and watches the system until the run is over. */
public record LinuxRecorder(Game game) implements Recorder {
    private static final Duration SAMPLE_PERIOD = Duration.ofMillis(20);
    private static final long POLL_MS = 200;

    private static final int POLLS_FOR_LAST_STRETCH = 5;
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
        private final LogFolder logs;
        private final ProcProbe probe;
        private final @Nullable Stretches stretches;
        private @Nullable LiveTail tail;

        Run(Game game, MangoHud mangoHud, Request request) throws IOException {
            this.request = request;
            this.mangoHud = mangoHud;
            Path folder = Files.createDirectory(request.workFolder().resolve("logs"));
            logs = new LogFolder(folder);
            launch = game.process(mangoHud.wrapper());
            Duration length = request.length();
            // Runs of one length are for comparing, and end when Frametail ends them, so they are worth having whole.
            if (mangoHud.writesAtEnd() && (length == null || !request.endsGame())) {
                Path file = request.workFolder().resolve("MangoHud.conf");
                stretches = new Stretches(file, length, request.notes());
                List<String> settings =
                        MangoHud.logSettings(folder, stretches.logDuration().toSeconds());
                MangoHud.configureByFile(launch.environment(), game.words(), settings, stretches.fileSetting(), file);
            } else {
                stretches = null;
                MangoHud.configure(
                        launch.environment(), MangoHud.logSettings(folder, length == null ? 0 : length.toSeconds()));
            }
            probe = new ProcProbe(
                    Path.of("/"), folder.toString(), ProcessHandle.current().pid());
        }

        /** Throws an IOException only before the game has started. */
        Result record() throws IOException, InterruptedException {
            probe.shortcomings().forEach(request.notes());
            if (mangoHud.writesAtEnd()) {
                request.notes().accept(whatIsLost());
            }
            try (stretches;
                    SystemWatch watch = SystemWatch.start(probe, SAMPLE_PERIOD, request)) {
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

        private String whatIsLost() {
            String lost = stretches == null
                    ? "A run is lost if the game ends before its time is up."
                    : "Frametail has it save every few seconds, which misses up to half a second each time. The last"
                            + " seconds before the game ends are lost, " + Stretches.LONGEST.toSeconds() + " at most."
                            + " MangoHud 0.6.9 or later, or --seconds N --runs 1, records every frame.";
            return "This MangoHud is older than 0.6.9, and writes only when its log stops. " + lost;
        }

        /** Waits until the game has ended, the user has stopped it, or the time is up; and says whether it is the last. */
        private boolean follow(Process launcher) throws IOException, InterruptedException {
            long startNanos = System.nanoTime();
            long lengthNanos = request.length() == null ? 0 : request.length().toNanos();
            long dueNanos = FIRST_FRAME_NANOS + (mangoHud.writesAtEnd() && stretches == null ? lengthNanos : 0);
            try {
                for (boolean hasWarned = false; ; ) {
                    Thread.sleep(POLL_MS);
                    boolean isOver = request.stop().getAsBoolean() || !(launcher.isAlive() || probe.isGameBusy());
                    List<LogPart> parts = poll();
                    long waitedNanos = System.nanoTime() - startNanos;
                    if (isOver) {
                        saveLastStretch();
                        return false;
                    }
                    boolean isLogged = (stretches != null && stretches.isOver())
                            || parts.stream().anyMatch(part -> part.isComplete() && part.elapsedNanos() >= lengthNanos);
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
            List<LogPart> completed = logs.poll();
            if (stretches != null) {
                stretches.advance(completed);
            }
            List<LogPart> parts = logs.ofGame();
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

        /** A log counts as complete only once it has been seen twice, so this polls at least once. */
        private void saveLastStretch() throws IOException, InterruptedException {
            if (stretches != null) {
                stretches.stop();
                poll();
                for (int polls = 0; polls < POLLS_FOR_LAST_STRETCH && stretches.isSaving(); polls++) {
                    Thread.sleep(POLL_MS);
                    poll();
                }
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
                        : frames.withNote(String.format(
                                Locale.ROOT,
                                "It joins %d logs, and lacks the frames of the %.1f s between them.",
                                parts.size(),
                                (double) log.gapsNanos() / Nanos.PER_SECOND));
                long[] endNanos = log.endNanosOfLast(frames.frames().rows());
                return endNanos.length == frames.frames().rows() ? watch.addTo(recording, endNanos) : recording;
            }
        }

        private String whyNoFrames() {
            String drawing = "MangoHud sees a game that has drawn with Vulkan or OpenGL for two seconds. It cannot see"
                    + " into a Flatpak or a Snap, nor a game that an open Steam starts: there, use the launch option.";
            return mangoHud.writesAtEnd() ? "The game may have ended before MangoHud first saved. " + drawing : drawing;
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
