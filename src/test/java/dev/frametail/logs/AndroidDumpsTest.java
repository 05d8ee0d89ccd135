package dev.frametail.logs;

import static dev.frametail.logs.ChromeTraceTest.assertRefused;
import static dev.frametail.logs.TraceSamples.MS;
import static dev.frametail.logs.TraceSamples.read;
import static dev.frametail.logs.TraceSamples.surfaceFlinger;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Spike;
import dev.frametail.logs.TraceSamples.App;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AndroidDumpsTest {
    private final List<Double> liveMs = new ArrayList<>();
    private final List<String> liveNotes = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {App.ANDROID_6, App.ANDROID_12})
    void aSlowFrameIsALongIntervalAndAPauseIsNone(String header) {
        App app = new App(header)
                .frames(2)
                .slow("DrawStart", 32)
                .frames(2)
                .idle(500)
                .frames(2);

        Recording run = read(app.dump(0, 7));

        assertThat(run.format()).isEqualTo("gfxinfo");
        assertThat(run.frames().samplesNanos()).containsExactly(10 * MS, 10 * MS, 30 * MS, 10 * MS, 10 * MS);
        assertThat(run.frames().channels().get(Channel.WORK)).startsWith(4, 35.5f);
        assertThat(run.reading().notes())
                .contains(
                        "At the display's 100 Hz, 1 of 5 intervals missed a refresh.",
                        "By Android's rule, " + (header.equals(App.ANDROID_6) ? 2 : 1) + " of 7 frames were janky.",
                        "Left out 1 idle gap, in which nothing needed drawing.");
        assertThat(run.conditions()).containsEntry("application", "test.shop");
        assertThat(run.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "IntendedVsync,DELAY",
        "HandleInputStart,INPUT",
        "AnimationStart,ANIMATION",
        "PerformTraversalsStart,LAYOUT",
        "DrawStart,DRAW",
        "SyncStart,SYNC",
        "IssueDrawCommandsStart,COMMANDS",
        "SwapBuffers,GPU"
    })
    void aSpikeIsBlamedOnTheSlowStageAndNotOnTheWaitsThatFollow(String stage, Cause cause) {
        Diagnosis diagnosis = Diagnosis.of(
                read(new App().frames(20).slow(stage, 62).frames(20).dump(0, 41)));

        assertThat(diagnosis.spikes()).extracting(Spike::cause).containsExactly(cause);
        assertThat(diagnosis.findings().toString()).contains("janky").doesNotContain("game", "Present", "texture");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void anAppThatLetsRefreshesPassHasThatRateAndIsNeverLate(int refreshes) throws Exception {
        App app = new App().paced(refreshes, 40);

        Recording run = read(app.dump(0, 40));
        follow(app.dump(0, 20), app.dump(10, 22), app.dump(20, 40));

        assertThat(run.frames().samplesNanos()).hasSize(39).containsOnly(refreshes * 10L * MS);
        assertThat(Diagnosis.of(run).summary()).contains("None of 39", "No spikes");
        assertThat(liveMs).hasSize(39);
    }

    @Test
    void anAppThatChangesItsRateKeepsItsFreezeAndLosesItsPause() {
        App app = new App().frames(20).paced(3, 20).slow("DrawStart", 82).idle(100);
        app.paced(3, 20).idle(500).frames(20);

        Recording run = read(app.dump(0, 81));

        assertThat(run.frames().rows()).isEqualTo(79);
        assertThat(Diagnosis.of(run).spikes())
                .extracting(Spike::ms, Spike::cause)
                .containsExactly(tuple(110.0, Cause.DRAW));
    }

    @Test
    void anAppThatIsTooSlowForEveryRefreshIsLate() {
        App app = new App();
        for (int i = 0; i < 40; i++) {
            app.slow("DrawStart", 14).idle(10);
        }

        assertThat(Diagnosis.of(read(app.dump(0, 40))).summary()).contains("39 of 39", "onDraw");
    }

    @Test
    void dumpsOfOnly64FramesWithoutEmptyRowsAreJoined() {
        String dumps = LongStream.of(0, 50, 100)
                .mapToObj(first -> surfaceFlinger(
                        LongStream.range(first, first + 64).map(i -> 10 * i).toArray()))
                .collect(Collectors.joining())
                .replace("0\t0\t0\n", "");

        assertThat(read(dumps).frames().samplesNanos()).hasSize(163).containsOnly(10 * MS);
        assertThat(read(dumps).warnings()).isEmpty();
    }

    @Test
    void dumpsThatOverlapAreJoinedInAnyOrder() {
        App app = new App().frames(30);

        Recording run = read(app.dump(0, 12) + app.dump(18, 30) + app.dump(8, 20) + app.dump(18, 30));

        assertThat(run.frames().samplesNanos()).hasSize(29).containsOnly(10 * MS);
        assertThat(run.warnings()).isEmpty();
    }

    @Test
    void noIntervalSpansASeamOrADamagedRow() {
        App app = new App().frames(10);
        app.rows.set(7, "0,17,5000");

        Recording run = read(app.dump(0, 3) + app.dump(4, 10));

        assertThat(run.frames().samplesNanos()).hasSize(5).containsOnly(10 * MS);
        assertThat(run.warnings())
                .extracting(Warning::code)
                .containsExactly(Warning.Code.FRAME_COUNT, Warning.Code.DAMAGED);
    }

    @Test
    void aLaterDumpCompletesAFrameAndASkippedOneIsLeftOut() {
        App app = new App(App.ANDROID_6).frames(5);
        app.rows.set(1, app.rows.get(1).replaceFirst("0", "8"));
        String later = app.dump(2, 5);
        app.rows.set(3, app.rows.get(3).replaceFirst("\\d+,$", Long.MAX_VALUE + ","));

        assertThat(read(app.dump(0, 4) + later).reading().notes())
                .contains("By Android's rule, 0 of 4 frames were janky.");
    }

    @Test
    void theBusiestWindowIsReadUnlessAnotherIsAskedFor() {
        App app = new App().frames(20);
        String dumps = app.dump(0, 6).replace("shop.Main", "shop.Dialog") + app.dump(0, 20);

        assertThat(read(dumps).frames().rows()).isEqualTo(19);
        assertThat(read(dumps, "process", read(dumps).choices().get(0).options().get("process"))
                        .frames()
                        .rows())
                .isEqualTo(5);
        assertThat(read(dumps, "process", "Dialog").frames().rows()).isEqualTo(5);
        assertRefused(() -> read(dumps, "process", "Cart"), "has no window of 'Cart'");
        assertThat(Samples.refusal(dumps, "process", "Cart"))
                .hasMessageNotContaining("Dialog")
                .satisfies(refusal -> assertThat(refusal.choices()).hasSize(2));
        assertThat(read(dumps).warnings())
                .singleElement()
                .matches(warning -> !warning.message().contains("Dialog"));
    }

    @Test
    void surfaceFlingersDumpsGiveTheTimesBetweenFramesShown() {
        Recording run = read(surfaceFlinger(10, 20, 30) + surfaceFlinger(30, 60, 70) + surfaceFlinger(900, 910));

        assertThat(run.format()).isEqualTo("surfaceflinger");
        assertThat(run.frames().samplesNanos()).containsExactly(10 * MS, 10 * MS, 30 * MS, 10 * MS, 10 * MS);
        assertThat(run.warnings().toString()).contains("do not overlap in 1 place");
    }

    @Test
    void aGameAtHalfTheRefreshRateHasASpikeOnlyWhereItMissesMore() {
        long[] shownMs =
                LongStream.range(0, 60).map(i -> 20 * i + (i > 30 ? 20 : 0)).toArray();

        Diagnosis diagnosis = Diagnosis.of(read(surfaceFlinger(shownMs)));

        assertThat(diagnosis.spikes()).extracting(Spike::ms).containsExactly(40.0);
        assertThat(diagnosis.findings().toString())
                .contains("1 of 59 frames", "Perfetto")
                .doesNotContain("PresentMon");
    }

    @Test
    void dumpsWithoutFramesAreRefusedWithWhatToBring() {
        String dump = TraceSamples.gfxinfo();

        assertRefused(
                () -> read(dump.substring(0, dump.indexOf("---PROF"))), "gfxinfo's summary", "PACKAGE framestats");
        assertRefused(() -> read(new App().dump(0, 0)), "never drew two frames", "SurfaceFlinger --latency");
        for (String wrongLayer : List.of("16666666\n", "16666666\n\n".repeat(20), surfaceFlinger())) {
            assertRefused(() -> read(wrongLayer), "wrong layer", "SurfaceFlinger --list", "(BLAST)");
        }
    }

    @Test
    void eachDumpOfALoopIsHandedOnBeforeTheNextComes() throws Exception {
        App app = new App().frames(30);

        assertThat(follow(app.dump(0, 10), app.dump(5, 20), app.dump(5, 20), app.dump(15, 30)))
                .containsExactly(6, 16, 16, 26);
        assertThat(liveMs).hasSize(29).containsOnly(10.0);
        assertThat(liveNotes).containsExactly("By Android's rule, 0 of 30 frames were janky.");
    }

    @Test
    void aLoopFollowsTheAppToItsNextWindow() throws Exception {
        App app = new App().frames(100);

        follow(app.dump(0, 10), app.dump(20, 100).replace("shop.Main", "shop.Cart"));

        assertThat(liveMs).hasSize(9 + 79);
        assertThat(liveNotes.get(0)).contains("going on with test.shop/test.shop.Cart");
    }

    @Test
    void aLoopWaitsForAGamesFirstFramesAndTellsOfASeam() throws Exception {
        assertThat(follow(surfaceFlinger(), surfaceFlinger(10, 20), surfaceFlinger(20, 50), surfaceFlinger(900, 910)))
                .containsExactly(0, 1, 2, 3);
        assertThat(liveMs).containsExactly(10.0, 30.0, 10.0);
        assertThat(liveNotes).singleElement().asString().contains("do not overlap");
    }

    /** How many intervals had been handed on when the reader asked for what follows each dump. */
    @SuppressWarnings("JdkObsolete") // Only an Enumeration lets SequenceInputStream take its streams one at a time.
    private List<Integer> follow(String... dumps) throws Exception {
        List<Integer> counts = new ArrayList<>();
        InputStream loop = new SequenceInputStream(new Enumeration<InputStream>() {
            private int next;

            @Override
            public boolean hasMoreElements() {
                if (next > 0) {
                    counts.add(liveMs.size());
                }
                return next < dumps.length;
            }

            @Override
            public InputStream nextElement() {
                return new ByteArrayInputStream(Samples.bytes(dumps[next++]));
            }
        });
        LiveLog.read("loop", loop, ReadOptions.AUTOMATIC, Set.of(), Long.MAX_VALUE, new LiveLog.Listener() {
            @Override
            public void begin(Recording stretch) {
                LongStream.of(stretch.samplesNanos()).forEach(nanos -> liveMs.add((double) nanos / MS));
            }

            @Override
            public void interval(double ms) {
                liveMs.add(ms);
            }

            @Override
            public void note(String sentence) {
                liveNotes.add(sentence);
            }
        });
        return counts.subList(0, dumps.length);
    }
}
