package dev.frametail.client;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Mark;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.stats.Stats;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A run under capture rules, sent by a thread of its own that resumes it whenever the connection is lost. */
public final class RunStream implements AutoCloseable {
    private static final long FIRST_RETRY_MS = 100;
    private static final long LONGEST_RETRY_MS = 2000;

    private final HttpClient http;
    private final RunLink link;
    private final Message started;
    private final String token;
    private final @Nullable String key;
    private final Limits limits;
    private final Listener listener;
    private final Backlog backlog;
    private final EvidenceUpload evidence;
    private final Thread thread;
    private final CompletableFuture<Stats> result = new CompletableFuture<>();
    private volatile long advancedAtNanos = System.nanoTime();
    private volatile long longestOutageNanos = Long.MAX_VALUE;

    /** Called on the stream's thread. */
    public interface Listener {
        void figures(Stats stats);

        /** Once for each outage. The next {@link #figures} ends it. */
        void lost(String cause);
    }

    /**
     * How much a stream holds, and how long it waits.
     *
     * @param backlogFrames the most intervals that are kept until they are durable; a quarter as many with channels
     * @param silence after this long without an answer, a connection counts as lost
     */
    public record Limits(int backlogFrames, Duration silence) {
        public static final Limits DEFAULT = new Limits(1_000_000, Duration.ofSeconds(15));
    }

    private RunStream(
            HttpClient http,
            RunLink link,
            @Nullable String key,
            Message started,
            Connection first,
            Limits limits,
            Listener listener)
            throws IOException {
        this.http = http;
        this.link = link;
        this.key = key;
        this.started = started;
        this.token = started.require(started.token());
        this.limits = limits;
        this.listener = listener;
        backlog = new Backlog(limits.backlogFrames());
        evidence = new EvidenceUpload(http, link, token);
        thread = new Thread(() -> run(first), "frametail-stream");
        thread.setDaemon(true);
    }

    /** Connects without retrying, so that the user learns of a wrong address before the game and not after it. Without a key, the run is a visitor's. */
    public static RunStream start(
            ServerAddress server,
            @Nullable String key,
            String label,
            Map<String, String> tags,
            Limits limits,
            Listener listener)
            throws InterruptedException {
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            Connection connection = Connection.open(http, server.stream(), limits.silence());
            try {
                Map<String, Object> start =
                        new HashMap<>(Map.of("type", "start", "rules", "capture", "label", label, "tags", tags));
                if (key != null) {
                    start.put("key", key);
                }
                connection.send(start);
                Message answer = connection.next();
                if (answer.is("error")) {
                    String refusal = server + " refuses the run: " + answer.message();
                    throw answer.refuses("too-large") || answer.refuses("bad-message") || answer.refuses("forbidden")
                            ? ClientException.badInput(refusal)
                            : ClientException.failed(refusal);
                }
                RunLink link = new RunLink(server, answer.require(answer.run()));
                RunStream stream = new RunStream(http, link, key, answer, connection, limits, listener);
                stream.thread.start();
                return stream;
            } catch (IOException | InterruptedException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (IOException e) {
            throw ClientException.failed(server + ": cannot be reached: " + ClientException.describe(e));
        }
    }

    public RunLink link() {
        return link;
    }

    /** Waits while the backlog is full. Throws the {@link ClientException} that has ended the stream, if one has. */
    public void add(double intervalMs) throws InterruptedException {
        add(intervalMs, Map.of());
    }

    /** The same with the frame's channels and sensor readings. */
    public void add(double intervalMs, Map<Channel, Float> channels) throws InterruptedException {
        if (!backlog.add(intervalMs, channels)) {
            finish();
        }
    }

    /** Sent after the last frame. Its row counts from the run's start, and one beyond the server's limits is left out. */
    public void mark(Mark mark) {
        backlog.add(mark);
    }

    /** Sent after the last frame, and so to be called before {@link #finish}. Its rows count from the run's start. */
    public void attach(SystemEvidence system) {
        evidence.offer(system);
    }

    /** After {@link #finish}: a sentence if the server refused what was attached. */
    public Optional<String> refusalOfEvidence() {
        return Optional.ofNullable(evidence.refusal());
    }

    public boolean hasFailed() {
        return result.isCompletedExceptionally();
    }

    /** From now on, an outage of this length ends the stream. Until this is called, it tries for ever. */
    public synchronized void giveUpAfter(Duration outage) {
        if (outage.toNanos() < longestOutageNanos) {
            advancedAtNanos = System.nanoTime();
            longestOutageNanos = outage.toNanos();
        }
    }

    /** Ends the stream at once, unless it is finished already. {@link #add} and {@link #finish} then throw. */
    public void giveUpNow(String cause) {
        result.completeExceptionally(gaveUp(cause));
        close();
        backlog.close();
    }

    private ClientException gaveUp(String cause) {
        return ClientException.failed(link + ": gave up with the run unfinished and " + backlog.size()
                + " frames not known to be stored: " + cause);
    }

    /** Waits until every interval is durable. */
    public Stats finish() {
        backlog.close();
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof ClientException known ? known : e;
        }
    }

    /** Deletes the run, if the server can be reached. */
    public void discard() throws InterruptedException {
        close();
        HttpRequest request = HttpRequest.newBuilder(link.api(""))
                .header("Authorization", "Bearer " + (key == null ? token : key))
                .timeout(limits.silence())
                .DELETE()
                .build();
        try {
            http.send(request, HttpResponse.BodyHandlers.discarding());
        } catch (IOException e) {
            // An empty run is left behind, which matters less than what the caller has to report.
        }
    }

    /** Leaves a run that is not finished as it is. */
    @Override
    public void close() {
        thread.interrupt();
    }

    private void run(Connection first) {
        try {
            result.complete(sendAll(first));
        } catch (InterruptedException | RuntimeException | Error e) {
            result.completeExceptionally(e);
        } finally {
            backlog.close();
        }
    }

    private Stats sendAll(Connection first) throws InterruptedException {
        Outages outages = new Outages();
        try (first) {
            return new Sender(first, backlog, evidence, link, outages).sendFrom(started);
        } catch (IOException e) {
            outages.lost(ClientException.describe(e));
        }
        while (true) {
            outages.backOff();
            try (Connection next = Connection.open(http, link.server().stream(), limits.silence())) {
                return new Sender(next, backlog, evidence, link, outages).resume(token);
            } catch (IOException e) {
                outages.lost(ClientException.describe(e));
            }
        }
    }

    /** An outage lasts until frames are committed, since a server that is full or has no database still answers. */
    private final class Outages implements Listener {
        private long retryMs;
        private long durable;

        @Override
        public void figures(Stats stats) {
            retryMs = 0;
            if (backlog.size() == 0 || backlog.durable() > durable) {
                durable = backlog.durable();
                advancedAtNanos = System.nanoTime();
            }
            giveUpIfDue("the server answers, but commits nothing");
            listener.figures(stats);
        }

        @Override
        public void lost(String cause) {
            giveUpIfDue(cause);
            if (retryMs == 0) {
                listener.lost(cause);
            }
            retryMs = Math.min(LONGEST_RETRY_MS, Math.max(FIRST_RETRY_MS, 2 * retryMs));
        }

        private void giveUpIfDue(String cause) {
            long allowedNanos = longestOutageNanos;
            if (System.nanoTime() - advancedAtNanos > allowedNanos) {
                throw gaveUp(cause);
            }
        }

        /** At random, so that the clients of a restarted server do not all come back at once. */
        void backOff() throws InterruptedException {
            Thread.sleep(ThreadLocalRandom.current().nextLong(retryMs / 2, retryMs + 1));
        }
    }
}
