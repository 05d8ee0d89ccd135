package dev.frametail.cli;

import dev.frametail.record.CannotRecordException;
import dev.frametail.record.Game;
import dev.frametail.record.Recorder;
import dev.frametail.record.linux.LinuxRecorder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import dev.frametail.report.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "record",
        description = "Records a game or a web page, and names the cause of each spike.",
        customSynopsis = {
            "frametail record [OPTIONS] -- GAME [ITS ARGUMENTS]",
            "       frametail record [OPTIONS] --process GAME.exe",
            "       frametail record [OPTIONS] URL|FOLDER"
        },
        sortOptions = false)
final class RecordCommand implements Callable<Integer> {
    private static final int MOST_SECONDS = 24 * 3600;
    private static final int MOST_RUNS = 100;

    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "GAME",
            description =
                    "The command that starts the game. In Steam, it is %%command%%. Or a page's address or folder.")
    private List<String> target = new ArrayList<>();

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Record for this long. Default: until the game ends, or Ctrl-C; for a page, 10.")
    private @Nullable Integer seconds;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Record this many runs, for compare. With --seconds, it ends the game after each.")
    private @Nullable Integer runs;

    @Option(
            names = "--out",
            paramLabel = "PATH",
            description = "The recording file, gzipped if it ends in .gz; with --runs, a folder. Default: a new one.")
    private @Nullable Path out;

    @Mixin
    private PresentMonFlags windows;

    @Mixin
    private PageFlags page;

    @Mixin
    private ExplainFlags answer;

    @Mixin
    private RecordServerFlags server;

    private boolean hasStartedGame;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try {
            requireWithin("--seconds", seconds, MOST_SECONDS);
            requireWithin("--runs", runs, MOST_RUNS);
            answer.check();
            server.check();
            Recorder recorder = recorder();
            return record(recorder, RecordingFiles.at(out, runs != null, recorder.subject()));
        } catch (CannotRecordException | BadInputException | ParameterException e) {
            if (hasStartedGame) {
                throw e;
            }
            Main.complain(command.commandLine(), String.valueOf(e.getMessage()));
            int failure = e instanceof CannotRecordException ? ExitStatus.FAILED : ExitStatus.BAD_INPUT;
            return playUnrecorded(
                    command.commandLine(),
                    command.commandLine().getParseResult().originalArgs(),
                    failure);
        }
    }

    /** Chooses the way to record. */
    private Recorder recorder() {
        boolean hasDashes =
                command.commandLine().getParseResult().originalArgs().contains("--");
        return page.recorder(target, hasDashes, seconds).orElseGet(this::gameRecorder);
    }

    private Recorder gameRecorder() {
        Recorder onWindows = windows.recorder(target);
        if (onWindows != null) {
            return onWindows;
        }
        if (target.isEmpty()) {
            throw new ParameterException(
                    command.commandLine(), "name the game, as in: frametail record -- ./game, or a page's address");
        }
        if (System.getProperty("os.name").equals("Linux")) {
            return new LinuxRecorder(new Game(target));
        }
        throw new CannotRecordException("a game cannot be recorded on this system");
    }

    /** Starts the game that follows {@code --}, if one does: a mistake in a launch option must not keep it from starting. */
    static int playUnrecorded(CommandLine command, List<String> arguments, int otherwise) {
        int dashes = arguments.indexOf("--");
        if (dashes < 0 || dashes == arguments.size() - 1) {
            return otherwise;
        }
        Main.complain(command, "starting the game without recording it");
        try {
            return new Game(arguments.subList(dashes + 1, arguments.size())).play();
        } catch (IOException | InterruptedException e) {
            Main.complain(command, "the game cannot be started: " + e.getMessage());
            return otherwise;
        }
    }

    private int record(Recorder recorder, RecordingFiles files) throws IOException, InterruptedException {
        List<Recording> recordings = new ArrayList<>();
        int status = ExitStatus.DONE;
        int wanted = runs == null ? 1 : runs;
        try (CtrlC ctrlC = new CtrlC()) {
            for (int run = 1; run <= wanted && status == ExitStatus.DONE && !ctrlC.isPressed(); run++) {
                if (wanted > 1) {
                    note("Run " + run + " of " + wanted + ".");
                }
                try (WorkFolder work = WorkFolder.create();
                        RecordedStream stream =
                                server.start(recorder.subject(), answer.sharesNames(), ctrlC, this::note)) {
                    Recorder.Result result = recorder.record(new Recorder.Request(
                            seconds == null ? null : Duration.ofSeconds(seconds),
                            runs != null,
                            work.path(),
                            ctrlC::isPressed,
                            stream.live(),
                            this::note));
                    hasStartedGame = true;
                    Recording recording = result.recording();
                    boolean isKept = recording != null && files.save(recording, this::note);
                    if (recording != null) {
                        recordings.add(recording.named(files.lastName()));
                        stream.finish(recording);
                    }
                    status = result.exitStatus() != 0 || isKept ? result.exitStatus() : ExitStatus.FAILED;
                }
            }
            if (!recordings.isEmpty()) {
                answer.print(recordings, command.commandLine().getOut(), files::includes);
                server.openResult(recordings, files, answer, this::note);
            }
        }
        return status;
    }

    private void requireWithin(String flag, @Nullable Integer given, int most) {
        if (given != null && (given < 1 || given > most)) {
            throw new ParameterException(command.commandLine(), flag + " must be from 1 to " + most);
        }
    }

    private void note(String sentence) {
        command.commandLine().getErr().println(Wording.printable(sentence));
        command.commandLine().getErr().flush();
    }
}
