package dev.frametail.cli;

import dev.frametail.client.ClientException;
import dev.frametail.client.RunStream;
import dev.frametail.client.ServerAddress;
import dev.frametail.logs.LiveLog;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run that is sent while it is recorded. Whatever goes wrong with the server is only noted. */
final class RecordedStream implements AutoCloseable {
    private static final Duration OUTAGE = Duration.ofSeconds(30);

    private final Starter starter;
    private @Nullable Sending sending;
    private @Nullable String finishedLink;

    @FunctionalInterface
    private interface Starter {
        @Nullable
        Sending start() throws InterruptedException;
    }

    private RecordedStream(Starter starter, @Nullable Sending sending) {
        this.starter = starter;
        this.sending = sending;
    }

    static RecordedStream none() {
        return new RecordedStream(() -> null, null);
    }

    static RecordedStream start(
            ServerAddress server,
            @Nullable String key,
            String label,
            Map<String, String> tags,
            boolean sharesNames,
            CtrlC ctrlC,
            Consumer<String> notes)
            throws InterruptedException {
        Starter starter = () -> {
            // The game writes to the same terminal, so there is no line of live figures.
            StreamDisplay silent = new StreamDisplay(new PrintWriter(Writer.nullWriter()), false, System::nanoTime);
            RunStream run = RunStream.start(server, key, label, tags, RunStream.Limits.DEFAULT, silent);
            run.giveUpAfter(OUTAGE);
            ctrlC.whenPressedAgain(() -> run.giveUpNow("Ctrl-C was pressed again"));
            notes.accept("Watch the run at " + run.link());
            return new Sending(run, new Relay(run, silent, sharesNames), notes);
        };
        return new RecordedStream(starter, starter.start());
    }

    LiveLog.@Nullable Listener live() {
        return sending;
    }

    /** Sends the frames unless they went live, and then the system's evidence. */
    void finish(Recording recording) throws InterruptedException {
        Sending first = sending;
        if (first == null) {
            return;
        }
        try {
            Sending whole = first;
            if (first.relay().hasFrames()
                    && (first.run().hasFailed()
                            || first.relay().rowsSent() != recording.frames().rows())) {
                // What went live was a launcher's frames, or only a part of the game's.
                first.run().discard();
                whole = Objects.requireNonNull(starter.start());
                sending = whole;
            }
            if (!whole.relay().hasFrames()) {
                whole.relay().send(recording);
            }
            whole.relay().attachEvidenceOf(recording);
            whole.run().finish();
            whole.run().refusalOfEvidence().ifPresent(first.notes());
            finishedLink = whole.run().link().toString();
            first.notes().accept("Sent to " + finishedLink);
        } catch (ClientException e) {
            first.notes().accept(e.getMessage() + ". frametail stream can send the saved run later.");
        }
    }

    @Nullable
    String finishedLink() {
        return finishedLink;
    }

    /** A run without frames is deleted. */
    @Override
    public void close() {
        if (sending == null) {
            return;
        }
        sending.run().close();
        try {
            if (!sending.relay().hasFrames()) {
                sending.run().discard();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A failed stream takes frames in silence, and {@link #finish} reports the failure once. */
    private record Sending(RunStream run, Relay relay, Consumer<String> notes) implements LiveLog.Listener {
        @Override
        public void begin(Recording stretch) throws InterruptedException {
            try {
                relay.begin(stretch);
            } catch (ClientException e) {
                // Reported at the end.
            }
        }

        @Override
        public void interval(double ms) throws InterruptedException {
            frame(ms, Map.of());
        }

        @Override
        public void frame(double ms, Map<Channel, Float> channels) throws InterruptedException {
            try {
                relay.frame(ms, channels);
            } catch (ClientException e) {
                // Reported at the end.
            }
        }

        @Override
        public void note(String sentence) {
            notes.accept(sentence);
        }
    }
}
