package dev.frametail.record.windows;

import dev.frametail.logs.Logs;
import dev.frametail.record.CannotRecordException;
import dev.frametail.record.Game;
import dev.frametail.record.Recorder;
import dev.frametail.record.SystemWatch;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Records a game through PresentMon. Its process is never opened, unless the user asks for it to be started or ended.
 *
 * @param process the program that draws; if null, the one that {@code game} names, and any that it starts
 * @param game null if the user starts it
 * @param presentMon null to look for it
 */
public record WindowsRecorder(
        @Nullable String process,
        @Nullable Game game,
        @Nullable Path presentMon) implements Recorder {
    private static final Duration SAMPLE_PERIOD = Duration.ofMillis(50);
    private static final Duration TIME_TO_START = Duration.ofSeconds(1);
    private static final Duration POLL = Duration.ofMillis(100);

    /** PresentMon hands frames over about a second late. */
    private static final long LAST_FRAMES_NANOS = 2 * Nanos.PER_SECOND;

    /** How long a launcher may take to hand over to the game, or Steam to start again a game that has asked it to. */
    private static final long HANDOVER_NANOS = 15 * Nanos.PER_SECOND;

    /** With {@code --seconds}, how long a game may take to draw. */
    private static final long LONGEST_LOAD_NANOS = 180 * Nanos.PER_SECOND;

    @Override
    public String subject() {
        String path =
                process != null ? process : Objects.requireNonNull(game).words().get(0);
        String name = path.replaceFirst(".*[/\\\\]", "");
        return name.matches("(?i).*\\.(exe|cmd|bat)") ? name : name + ".exe";
    }

    @Override
    public Result record(Request request) throws InterruptedException {
        Path program = presentMon == null ? PresentMon.find() : presentMon;
        try (PresentMon tool = PresentMon.start(program, process == null ? null : subject(), request.workFolder())) {
            if (tool.endsWithin(TIME_TO_START)) {
                throw new CannotRecordException(Objects.requireNonNullElse(tool.failure(), "PresentMon ended at once"));
            }
            return new Run(tool, request, subject()).record(game);
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new CannotRecordException("recording cannot start: " + e.getMessage());
        }
    }

    private static final class Run {
        private final PresentMon tool;
        private final Request request;
        private final String name;
        private final PerformanceCounter counter = PerformanceCounter.now();
        private final WindowsProbe probe;
        private final GameLog log;

        Run(PresentMon tool, Request request, String name) throws IOException {
            this.tool = tool;
            this.request = request;
            this.name = name;
            probe = new WindowsProbe(
                    new ProcessList()::read, name, ProcessHandle.current().pid(), tool.id());
            log = new GameLog(request.workFolder().resolve("frames.csv"), name, probe::isOfGame, request.notes());
        }

        /** Throws an IOException only before the game has started. */
        Result record(@Nullable Game game) throws IOException, InterruptedException {
            try (SystemWatch watch = SystemWatch.start(probe, SAMPLE_PERIOD, request)) {
                Process launcher = game == null ? null : launch(game);
                log.follow(tool.output(), request.live());
                request.notes().accept("Recording " + name + " once it draws. Ctrl-C stops.");
                boolean isTimeUp = follow(launcher);
                if (isTimeUp) {
                    log.keepNoMore();
                }
                boolean isStopped = request.stop().getAsBoolean();
                int status = launcher == null || launcher.isAlive() || isStopped ? 0 : launcher.exitValue();
                if (status != 0) {
                    request.notes().accept("The game ended with status " + status + ".");
                }
                try {
                    String failure = isStopped ? null : tool.failure();
                    if (failure != null) {
                        request.notes().accept(failure + ".");
                    }
                    tool.close();
                    watch.close();
                    if (isTimeUp && request.endsGame() && launcher != null) {
                        probe.startedIds().forEach(id -> ProcessHandle.of(id).ifPresent(ProcessHandle::destroy));
                    }
                    return new Result(read(watch, failure == null), status);
                } catch (IOException | BadInputException e) {
                    request.notes().accept("The frames cannot be read: " + e.getMessage());
                    return new Result(null, status);
                }
            }
        }

        private Process launch(Game game) throws IOException {
            ProcessBuilder builder = game.process(List.of()).redirectOutput(Redirect.PIPE);
            Process launcher;
            // No list is taken between its start and the probe's hearing of it.
            synchronized (probe) {
                launcher = builder.start();
                probe.launched(launcher.pid());
            }
            Thread relay = new Thread(
                    () -> {
                        try {
                            launcher.getInputStream().transferTo(System.err);
                        } catch (IOException e) {
                            // The game has closed its output.
                        }
                    },
                    "frametail-game-output");
            relay.setDaemon(true);
            relay.start();
            return launcher;
        }

        /** Waits until the game has ended, the user has stopped it, or the time is up; and says whether it is the last. */
        private boolean follow(@Nullable Process launcher) throws InterruptedException {
            Duration length = request.length();
            long nowNanos = System.nanoTime();
            long startNanos = nowNanos;
            long waitingNanos = nowNanos;
            long runningNanos = nowNanos;
            long drawingNanos = nowNanos;
            boolean hasRun = launcher != null;
            while (!tool.endsWithin(POLL) && !log.hasEnded() && !request.stop().getAsBoolean()) {
                nowNanos = System.nanoTime();
                boolean hasDrawn = !log.drawingIds().isEmpty();
                hasRun |= probe.isGameRunning();
                waitingNanos = hasDrawn ? waitingNanos : nowNanos;
                runningNanos = probe.isGameRunning() || !hasRun ? nowNanos : runningNanos;
                boolean mayDraw = !hasDrawn
                        || (launcher != null && launcher.isAlive())
                        || log.drawingIds().stream().anyMatch(probe::isRunning);
                drawingNanos = mayDraw ? nowNanos : drawingNanos;
                // A crash reporter that the game has started may run on for ever.
                if (nowNanos - runningNanos > (hasDrawn ? LAST_FRAMES_NANOS : HANDOVER_NANOS)
                        || nowNanos - drawingNanos > HANDOVER_NANOS) {
                    return false;
                }
                if (length != null
                        && (hasDrawn
                                ? nowNanos - waitingNanos > length.toNanos()
                                : nowNanos - startNanos > LONGEST_LOAD_NANOS)) {
                    return true;
                }
            }
            // Its output ends a moment before it has an exit status.
            tool.endsWithin(log.hasEnded() ? TIME_TO_START : Duration.ZERO);
            return false;
        }

        private @Nullable Recording read(SystemWatch watch, boolean didToolWork)
                throws IOException, InterruptedException {
            if (log.drawingIds().isEmpty()) {
                String advice = " PresentMon saw none of " + name + ". Give --process the name that the Details tab of"
                        + " Task Manager shows while the game draws.";
                request.notes().accept("No frames were recorded." + (didToolWork ? advice : ""));
                return null;
            }
            Logs.Clocked frames = log.read();
            long[] endNanos = log.endNanos(frames, counter);
            if (endNanos == null) {
                request.notes().accept("Only PresentMon 2 or later times its frames so that a culprit can be named.");
                return frames.recording();
            }
            return watch.addTo(frames.recording(), endNanos);
        }
    }
}
