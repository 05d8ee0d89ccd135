package dev.frametail.cli;

import static dev.frametail.testing.Patience.await;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.logs.LiveLog;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import dev.frametail.testing.Patience;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFollowerTest {
    private static final String HEADER = "fps,frametime,cpu_load\n";

    private final List<Double> intervalsMs = new CopyOnWriteArrayList<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final AtomicBoolean stop = new AtomicBoolean();

    @TempDir
    Path folder;

    @Test
    void aLogThatIsRewrittenOrReplacedAddsItsNewRows() throws Exception {
        Path log = Files.writeString(folder.resolve("game.csv"), synthetic(10, 11, 12));
        FutureTask<Boolean> following = follow(log);
        awaitFrames(3);

        Files.writeString(log, synthetic(20, 21, 22, 23));
        awaitFrames(7);
        Files.move(Files.writeString(folder.resolve("next"), synthetic(30, 31, 32)), log, ATOMIC_MOVE);
        awaitFrames(10);
        end(following);

        assertThat(intervalsMs).containsExactly(10d, 11d, 12d, 20d, 21d, 22d, 23d, 30d, 31d, 32d);
        assertThat(notes)
                .filteredOn(note -> note.contains("truncated or replaced"))
                .hasSize(2);
    }

    @Test
    void inAFolderAFileWithoutFramesIsSkipped() throws Exception {
        Files.writeString(folder.resolve("totals.csv"), "Duration,Total Frames,Average FPS\n10,1000,100\n");
        FutureTask<Boolean> following = follow(folder);
        await().until(() -> notes.stream().anyMatch(note -> note.startsWith("Skipped totals.csv: is a summary")));

        Files.writeString(folder.resolve("game.csv"), synthetic(10, 11, 12));
        awaitFrames(3);
        end(following);

        assertThat(intervalsMs).containsExactly(10d, 11d, 12d);
    }

    @Test
    void inAFolderATextFileIsReadOnlyIfItIsAnAndroidDump() throws Exception {
        Files.writeString(folder.resolve("scores.txt"), "1\n2\n3\n");
        Files.writeString(folder.resolve("frames.txt"), "10000000\n1\t10000000\t1\n1\t20000000\t1\n1\t40000000\t1\n");
        FutureTask<Boolean> following = follow(folder);
        awaitFrames(2);
        end(following);

        assertThat(intervalsMs).containsExactly(10d, 20d);
    }

    @Test
    void inAFolderEachNewLogIsReadOnceAndOldLogsAndSummariesNever() throws Exception {
        Files.setLastModifiedTime(
                Files.writeString(folder.resolve("old.csv"), synthetic(1, 2, 3)), FileTime.fromMillis(0));
        FutureTask<Boolean> following = follow(folder);

        Path first = Files.writeString(folder.resolve("a.csv"), synthetic(10, 11, 12));
        awaitFrames(3);
        Files.writeString(folder.resolve("a_summary.csv"), synthetic(4, 5, 6));
        Path second = Files.writeString(folder.resolve("b.csv"), synthetic(20, 21, 22));
        awaitFrames(6);
        Files.writeString(first, "77,13,50\n", APPEND);
        Files.writeString(second, "43,23,50\n", APPEND);
        end(following);

        assertThat(intervalsMs).containsExactly(10d, 11d, 12d, 20d, 21d, 22d, 23d);
    }

    @Test
    void aLogThatStillGrowsIsNotLeftForAnother() throws Exception {
        Path game = Files.writeString(folder.resolve("a.csv"), synthetic(10, 11, 12));
        FutureTask<Boolean> following = follow(folder);
        awaitFrames(3);
        Files.writeString(game, "77,13,50\n", APPEND);
        Files.writeString(folder.resolve("b.csv"), synthetic(20, 21, 22));

        for (int i = 0; i < 6; i++) {
            Thread.sleep(100);
            Files.writeString(game, "77,13,50\n", APPEND);
        }
        awaitFrames(13);
        end(following);

        assertThat(intervalsMs).hasSize(13).endsWith(13d, 20d, 21d, 22d);
        assertThat(notes).anyMatch(note -> note.endsWith("goes on with b.csv."));
    }

    @Test
    void aJsonLogIsReadOnce() throws Exception {
        FutureTask<Boolean> following = follow(Files.writeString(
                folder.resolve("run.json"), "{\"Runs\": [{\"CaptureData\": {\"MsBetweenPresents\": [10, 11]}}]}"));

        end(following);

        assertThat(intervalsMs).containsExactly(10d, 11d);
    }

    @Test
    void stoppingBeforeThereIsALogIsNoFault() throws Exception {
        end(follow(folder.resolve("absent.csv")));

        assertThat(notes).singleElement().asString().startsWith("Waiting for");
    }

    private FutureTask<Boolean> follow(Path path) {
        LogFollower follower =
                new LogFollower(path, new ReadFlags(), Set.of(), new Recorder(), stop::get, Clock.systemUTC());
        FutureTask<Boolean> following = new FutureTask<>(() -> {
            follower.follow();
            return true;
        });
        Thread thread = new Thread(following);
        thread.setDaemon(true);
        thread.start();
        return following;
    }

    private void awaitFrames(int count) {
        await().until(() -> intervalsMs.size() >= count);
    }

    private void end(FutureTask<Boolean> following) throws Exception {
        stop.set(true);
        following.get(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }

    private static String synthetic(int... intervalsMs) {
        return HEADER
                + String.join(
                        "",
                        Arrays.stream(intervalsMs)
                                .mapToObj(ms -> 1000 / ms + "," + ms + ",50\n")
                                .toList());
    }

    private final class Recorder implements LiveLog.Listener {
        @Override
        public void begin(Recording stretch) {
            Arrays.stream(stretch.samplesNanos()).forEach(nanos -> interval(Nanos.toMs((double) nanos)));
        }

        @Override
        public void interval(double ms) {
            intervalsMs.add(ms);
        }

        @Override
        public void note(String sentence) {
            notes.add(sentence);
        }
    }
}
