package dev.frametail.run.store;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Mark;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.RunHeader;
import dev.frametail.stats.Tally;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * The statements that resuming a run needs. After a restart all clients resume at once, so one statement serves many runs.
 * Each worker has a loader of its own.
 */
public final class RunLoader {
    private final RunServices services;
    private final GroupedQuery<RunHeader> headers;
    private final GroupedQuery<Lease> claims;
    private final GroupedQuery<List<Mark>> marks;
    private final GroupedQuery<Set<Channel>> channels;
    private final GroupedQuery<EncodedPage> firstPages;

    /** What is stored of a run, with its intervals added up. */
    public record Contents(Tally tally, List<Mark> marks, Set<Channel> channels) {}

    public RunLoader(RunServices services) {
        this.services = services;
        this.headers = new GroupedQuery<>(services.runs()::headers);
        this.claims = new GroupedQuery<>(services.runs()::claimUnlocked);
        this.marks = new GroupedQuery<>(services.runs().marks()::ofEach);
        this.channels = new GroupedQuery<>(services.runs().recordings()::channelsOfEach);
        this.firstPages = new GroupedQuery<>(services.chunks()::firstPages);
    }

    public Future<Optional<RunHeader>> header(UUID run) {
        return headers.get(run);
    }

    /** As {@link RunStore#claim} does. */
    public Future<Optional<Lease>> claim(UUID run) {
        return claims.get(run)
                .compose(lease -> lease.isPresent()
                        ? Future.succeededFuture(lease)
                        : services.runs().claim(run));
    }

    /** Call it after the claim, when no other node can add to the run. */
    public Future<Contents> contents(RunHeader header, MemoryBudget.Share share) {
        UUID run = header.id();
        Future<Optional<List<Mark>>> itsMarks = marks.get(run);
        Future<Optional<Set<Channel>>> itsChannels = channels.get(run);
        Future<Optional<EncodedPage>> firstPage = firstPages.get(run);
        return Future.all(itsMarks, itsChannels, firstPage)
                .compose(all -> firstPage
                        .result()
                        .map(page -> services.replay(header, share, Future.succeededFuture(page)))
                        .orElseGet(() -> services.replay(header, share)))
                .map(tally -> new Contents(
                        tally,
                        itsMarks.result().orElse(List.of()),
                        itsChannels.result().orElse(Set.of())));
    }
}
