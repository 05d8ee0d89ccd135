package dev.frametail.cli;

import dev.frametail.client.ClientException;
import dev.frametail.client.ServerAddress;
import dev.frametail.intake.FolderLabels;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that also send a recorded run to a server, and open the result. */
final class RecordServerFlags {
    @Option(names = "--server", paramLabel = "URL", description = "Also send the run, as to http://127.0.0.1:8080.")
    private @Nullable String server;

    @Option(names = "--label", paramLabel = "TEXT", description = "The run's name there. Default: the game's.")
    private @Nullable String label;

    @Option(names = "--tag", paramLabel = "NAME=TEXT", description = "A tag of the run there, such as release=1.4.")
    private Map<String, String> tags = new LinkedHashMap<>();

    @Option(names = "--open", description = "Open the result in the browser.")
    private boolean open;

    @Mixin
    private KeyFlags keys;

    private RecordedStream last = RecordedStream.none();

    void check() {
        if (server == null && (label != null || !tags.isEmpty())) {
            throw BadInputException.invalid("--label and --tag are for a run on a server, so they need --server");
        }
    }

    /** A server that is away costs neither the game nor the recording. */
    RecordedStream start(String subject, boolean sharesNames, CtrlC ctrlC, Consumer<String> notes)
            throws InterruptedException {
        last = RecordedStream.none();
        if (server != null) {
            try {
                String name = Objects.requireNonNullElse(label, subject);
                ServerAddress address = ServerAddress.parse(server);

                String key = keys.naming(address).keyFor(address);
                Map<String, String> labels = new LinkedHashMap<>(tags);
                if (key != null && !subject.contains("://")) {
                    // As an imported log has it, so that the run has its row in the library's views.
                    labels.putIfAbsent(FolderLabels.GAME, FolderLabels.gameOf(subject));
                }
                last = RecordedStream.start(address, key, name, labels, sharesNames, ctrlC, notes);
            } catch (ClientException e) {
                notes.accept(e.getMessage() + ". The run is only saved; frametail stream can send it later.");
            }
        }
        return last;
    }

    /** The last run's page on the server, or else a page beside the recordings. */
    void openResult(List<Recording> recordings, RecordingFiles files, ExplainFlags answer, Consumer<String> notes) {
        if (!open) {
            return;
        }
        String address = last.finishedLink();
        if (address == null) {
            Path page = files.page();
            ExplainFlags.writePage(page, recordings.stream().map(answer::shared).toList());
            address = page.toUri().toString();
        }
        DefaultBrowser.open(address, notes);
    }
}
