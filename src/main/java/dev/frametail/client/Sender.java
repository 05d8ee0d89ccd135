package dev.frametail.client;

import dev.frametail.recording.Mark;
import dev.frametail.stats.Stats;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends a run's backlog over one connection, a batch at a time, until the run has its result. */
final class Sender {
    private static final int BATCH = 4096;

    /** A batch goes out this often even if it is empty, which keeps a quiet stream open and finds a dead one. */
    private static final Duration LINGER = Duration.ofMillis(200);

    private final Connection connection;
    private final Backlog backlog;
    private final EvidenceUpload evidence;
    private final RunLink link;
    private final RunStream.Listener listener;
    private final Set<Mark> sentMarks = new HashSet<>();

    Sender(Connection connection, Backlog backlog, EvidenceUpload evidence, RunLink link, RunStream.Listener listener) {
        this.connection = connection;
        this.backlog = backlog;
        this.evidence = evidence;
        this.link = link;
        this.listener = listener;
    }

    Stats resume(String token) throws IOException, InterruptedException {
        // The timeline is of no use here, and a long run's is large.
        connection.send(Map.of("type", "resume", "run", link.id(), "token", token, "fromSecond", Integer.MAX_VALUE));
        Message answer = connection.next();
        if (answer.refuses("finished")) {
            Stats stats = result();
            if (!backlog.endsAt(stats.frames() + stats.rejected())) {
                throw ClientException.failed(link + ": the run was finished before all its frames were sent");
            }
            return stats;
        }
        requireNoError(answer);
        if (!backlog.canGoOnFrom(answer.received())) {
            throw ClientException.failed(link + ": the server has lost frames that it had stored");
        }
        return sendFrom(answer);
    }

    /** Goes on from what a {@code started} or a {@code resumed} says. */
    Stats sendFrom(Message greeting) throws IOException, InterruptedException {
        long offset = greeting.received();
        while (!backlog.endsAt(offset)) {
            Batch batch = backlog.from(offset, BATCH, greeting.maxMessageBytes(), LINGER);
            if (batch.channels().isEmpty()) {
                connection.sendBatch(offset, batch.intervalsMs());
            } else {
                connection.send(batch.json(offset));
            }
            Message answer = answerUpTo(offset + batch.size());
            if (answer.refuses("too-large")) {
                finish(offset);
                throw ClientException.badInput(
                        link + ": finished early, after " + offset + " frames: " + answer.message());
            }
            requireNoError(answer);
            backlog.release(answer.durable());
            listener.figures(answer.require(answer.stats()));
            offset += batch.size();
            sendMarksBefore(offset);
        }
        for (Mark mark : backlog.marks()) {
            if (!sentMarks.contains(mark)) {
                send(mark);
            }
        }
        evidence.send();
        return finish(offset);
    }

    /** A refusal could be taken for that of the next batch, so any mark that the server may refuse waits to the end. */
    private void sendMarksBefore(long offset) throws IOException, InterruptedException {
        List<Mark> sections = backlog.marks().stream()
                .filter(Mark::beginsSection)
                .limit(Mark.MOST_OF_A_KIND)
                .toList();
        for (Mark mark : sections) {
            if (mark.row() < offset && !sentMarks.contains(mark) && isPlain(mark.text())) {
                send(mark);
            }
        }
    }

    private static boolean isPlain(String text) {
        return !text.isBlank()
                && text.length() <= Mark.LONGEST_TEXT
                && text.codePoints()
                        .noneMatch(
                                each -> Character.isISOControl(each) || Character.getType(each) == Character.SURROGATE);
    }

    private void send(Mark mark) throws IOException, InterruptedException {
        connection.send(
                mark.longFrameMs() == null
                        ? Map.of("type", "mark", "offset", mark.row(), "name", mark.text())
                        : Map.of(
                                "type",
                                "longFrame",
                                "offset",
                                mark.row(),
                                "script",
                                mark.text(),
                                "durationMs",
                                mark.longFrameMs()));
        requireNoErrorButOfMark(connection.next());
        sentMarks.add(mark);
    }

    /** A mark that the server will not keep must not cost the run. Its refusal may come after other answers. */
    private void requireNoErrorButOfMark(Message answer) throws IOException {
        if (!answer.refuses("too-large") && !answer.refuses("bad-message")) {
            requireNoError(answer);
        }
    }

    /** Skips the {@code stats} that the server pushes about earlier batches. */
    private Message answerUpTo(long offset) throws IOException, InterruptedException {
        Message answer = connection.next();
        while (!answer.is("error") && !(answer.is("stats") && answer.received() >= offset)) {
            answer = connection.next();
        }
        return answer;
    }

    private Stats finish(long offset) throws IOException, InterruptedException {
        connection.send(Map.of("type", "finish", "offset", offset));
        return result();
    }

    private Stats result() throws IOException, InterruptedException {
        Message answer = connection.next();
        while (!answer.is("result")) {
            requireNoErrorButOfMark(answer);
            answer = connection.next();
        }
        return answer.require(answer.stats());
    }

    /** A temporary refusal counts as a lost connection. */
    private void requireNoError(Message answer) throws IOException {
        if (answer.refuses("overloaded") || answer.refuses("rate-limited") || answer.refuses("gap")) {
            throw new IOException(answer.message());
        }
        if (answer.is("error")) {
            throw ClientException.failed(link + ": " + answer.message());
        }
    }
}
