package dev.frametail.logs;

import static dev.frametail.logs.TraceSamples.MS;
import static dev.frametail.logs.TraceSamples.PAGE_PID;
import static dev.frametail.logs.TraceSamples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Spike;
import dev.frametail.logs.TraceSamples.Chrome;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Choice;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChromeTraceTest {
    private static final String SMOOTH = "d".repeat(20);

    @Test
    void droppedFramesLengthenAnIntervalAndIdleGapsAreLeftOut() {
        Recording run = read(new Chrome().frames("ddxxdppd....d....xd.x").toString());

        assertThat(run.format()).isEqualTo("chrome");
        assertThat(run.frames().samplesNanos()).containsExactly(10 * MS, 30 * MS, 30 * MS, 20 * MS);
        assertThat(run.frames().channels().get(Channel.DROPPED_FRAMES)).containsExactly(0, 2, 2, 2);
        assertThat(run.reading().notes())
                .containsExactly(
                        "At the display's 100 Hz, 3 of 4 intervals missed a refresh.",
                        "Chrome dropped 6 of 12 frames, wholly or in part.",
                        "Left out 2 idle gaps, in which nothing needed drawing.");
    }

    @Test
    void aLongTaskBetweenTwoFramesIsAFreezeThoughChromeDroppedNone() throws IOException {
        String trace = new Chrome()
                .frames(SMOOTH + "b" + ".".repeat(20) + SMOOTH)
                .call("save", 195, 205)
                .toString();

        assertThat(Diagnosis.of(read(trace)).spikes())
                .extracting(Spike::ms, Spike::cause, Spike::script)
                .containsExactly(tuple(220.0, Cause.SCRIPT, "save (app.js:7)"));
        Recording withoutChannels = Logs.recordings(
                        "t",
                        new ByteArrayInputStream(Samples.bytes(trace)),
                        ReadOptions.AUTOMATIC,
                        Set.of(),
                        1 << 20,
                        100)
                .get(0);
        assertThat(withoutChannels.frames().samplesNanos()).contains(220 * MS);
    }

    @Test
    void onAStillPageOnlyTheTaskThatLeadsUpToAFrameCounts() {
        String still = ".".repeat(300);
        Chrome trace = new Chrome()
                .frames("dd" + still + "dd" + still + "dd")
                .call("tidyUpAfterAnimation", 15, 200)
                .call("inTheBackground", 1000, 200)
                .call("click", 5835, 200);

        assertThat(read(trace.toString()).frames().samplesNanos()).containsExactly(10 * MS, 10 * MS, 210 * MS, 10 * MS);
    }

    @ParameterizedTest
    @CsvSource({"db,50", "dbb,33.33", "d..,33.33", "ddb,66.67", "db...,20", "d.d..,40", "dddddddddddddddddddb,95"})
    void aPageThatLetsRefreshesPassHasThatRateAndIsNeverLate(String pattern, double fps) {
        Chrome trace = new Chrome().frames(pattern.repeat(30) + "d");
        IntStream.range(0, 30).forEach(i -> trace.call("tick", 10 * pattern.length() * i + 1, 7));

        Recording run = read(trace.toString());

        assertThat(1e9 / LongStream.of(run.frames().samplesNanos()).average().orElseThrow())
                .isCloseTo(fps, within(0.01));
        assertThat(Diagnosis.of(run).summary()).contains("None of", "No spikes").doesNotContain("script");
    }

    @Test
    void aPageThatChangesItsRateKeepsEveryFrameAndItsOneFreeze() {
        Recording run = read(new Chrome()
                .frames(SMOOTH + "d..".repeat(20) + "d" + ".".repeat(11) + "d..".repeat(20) + SMOOTH)
                .call("withinItsWait", 505, 22)
                .call("save", 805, 100)
                .toString());

        assertThat(run.frames().rows()).isEqualTo(80);
        assertThat(Diagnosis.of(run).spikes()).extracting(Spike::ms).containsExactly(120.0);
        assertThat(Diagnosis.of(run).findings().toString()).contains("1 of 80 frames");
    }

    @Test
    void aBlinkingCaretAndAPausedGameAreIdle() {
        assertRefused(
                () -> read(
                        new Chrome().frames(("d" + ".".repeat(49)).repeat(20)).toString()),
                "nothing animated");
        assertThat(read(new Chrome().frames(SMOOTH + "b".repeat(200) + SMOOTH).toString())
                        .frames()
                        .samplesNanos())
                .containsOnly(10 * MS);
    }

    @Test
    void neitherTheOrderOfEventsNorTheirWrappingMatters() {
        Chrome trace = new Chrome().frames(SMOOTH + "xxxx" + SMOOTH).call("spawn", 191, 45);
        Recording sorted = read(trace.toString());
        Collections.shuffle(trace.events, new Random(1));
        String longMetadata =
                "{\"metadata\":{\"map\":\"" + "x".repeat(400_000) + "\"},\"traceEvents\":" + trace.array() + "}";

        for (String text : new String[] {trace.toString(), trace.array(), longMetadata}) {
            assertThat(read(text).frames().samplesNanos())
                    .isEqualTo(sorted.frames().samplesNanos());
            assertThat(Diagnosis.of(read(text))).isEqualTo(Diagnosis.of(sorted));
        }
    }

    @Test
    void aFrameEventThatHasLostAFieldIsWarnedOf() {
        String trace = new Chrome().frames(SMOOTH).toString();

        assertThat(read(trace).warnings()).isEmpty();
        assertThat(read(trace.replaceFirst("frameSeqId", "frameSeqXd")).warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("Skipped 1 frame event"));
    }

    @Test
    void framesWhoseIdsStartAgainAreKept() {
        Chrome trace = new Chrome().frames("ddd").frames(PAGE_PID, 5000, "dxd");

        assertThat(read(trace.toString()).frames().samplesNanos()).containsExactly(10 * MS, 10 * MS, 20 * MS);
    }

    @Test
    void thePageIsReadThoughTheBrowserAndAnIframeDrawMore() {
        String trace = new Chrome()
                .frames("ddd")
                .frames(10, 0, "d".repeat(90))
                .frames(30, 0, "d".repeat(41))
                .toString();

        Recording page = read(trace);

        assertThat(page.frames().rows()).isEqualTo(2);
        assertThat(page.conditions()).containsEntry("application", "https://shop.test/");
        assertThat(page.warnings())
                .singleElement()
                .extracting(Warning::message)
                .asString()
                .doesNotContain("game.test");
        assertThat(page.choices())
                .containsExactly(Choice.of("30/1 (https://game.test/) with 41 frames", "process", "30/1"));
        assertThat(read(trace, "process", "game.test").frames().rows()).isEqualTo(40);
        assertThat(read(trace, "process", "10").frames().rows()).isEqualTo(89);
        assertRefused(() -> read(trace, "process", "99"), "has no frames of '99'");
    }

    @Test
    void theBrowsersOwnFramesNeverPassForThoseOfAStillPage() {
        assertRefused(() -> read(new Chrome().frames(10, 0, SMOOTH).toString()), "nothing animated");
    }

    @Test
    void aSpikeHasTheActivityWithTheMostSelfTimeAndTheScriptAroundIt() {
        Chrome trace = new Chrome()
                .frames((SMOOTH + "xxxx").repeat(3) + SMOOTH + "x" + SMOOTH)
                .task("RunTask", "", 191, 46)
                .call("spawn", 191, 45)
                .task("MinorGC", "", 200, 10)
                .call("measure", 431, 45)
                .task("Layout", "", 435, 40)
                .call("brief", 671, 2)
                .task("Paint", "", 911, 12);

        Diagnosis diagnosis = Diagnosis.of(read(trace.toString()));

        assertThat(diagnosis.spikes())
                .extracting(Spike::ms, Spike::cause, spike -> spike.evidence().text())
                .containsExactly(
                        tuple(50.0, Cause.SCRIPT, "Script took 35.0 ms, in spawn (app.js:7)."),
                        tuple(50.0, Cause.LAYOUT, "Layout took 40.0 ms, in measure (app.js:7)."),
                        tuple(
                                50.0,
                                Cause.UNKNOWN,
                                "Nothing that was recorded took long enough to account for this frame."),
                        tuple(20.0, Cause.PAINT, "Paint took 12.0 ms."));
        assertThat(diagnosis.limit()).isNull();
        assertThat(diagnosis.findings().toString())
                .contains("Chrome dropped 13 frames")
                .doesNotContain("game", "Present", "graphics card", "secret");
    }

    @Test
    void aPageThatIsAlwaysLateHasNoSpikesYetACause() {
        Chrome trace = new Chrome().frames("dxx".repeat(30) + "d");
        for (int frame = 0; frame < 30; frame++) {
            trace.call("tick", 30 * frame + 1, 25);
        }

        assertThat(Diagnosis.of(read(trace.toString())).summary())
                .contains("No spikes", "30 of 30 frames shown came a refresh or more late, 30 from a script");
    }

    @Test
    void aCutNestedOrOversizedTraceIsRefusedWithTheCause() {
        String trace = TraceSamples.chrome();
        Chrome endless = new Chrome();
        for (int pid = 100; pid < 20_200; pid++) {
            endless.frames(pid, 0, "d");
        }

        assertRefused(() -> read(trace.substring(0, 2000)), "the trace is cut off or damaged at byte 2000");
        assertRefused(() -> read("{\"traceEvents\":" + "[".repeat(100_000)), "nested more than 1000 deep");
        assertRefused(() -> read(trace + trace), "goes on after its trace");
        assertRefused(() -> read(endless.toString()), "more than 20000 threads, documents and streams");
        assertRefused(
                () -> Logs.recordings(
                        "t",
                        new ByteArrayInputStream(Samples.gzip(Samples.bytes(trace))),
                        ReadOptions.AUTOMATIC,
                        Set.of(),
                        5000,
                        Logs.DEFAULT_MOST_FRAMES),
                "unpacks to more than the limit of 5000 bytes");
    }

    @Test
    void otherToolsFilesAreRefusedByNameWithWhatToBring() {
        assertRefused(() -> read(TraceSamples.chrome().replace("frameSeqId", "other")), "too old", "current Chrome");
        assertRefused(() -> read(new Chrome().toString()), "without Chrome's frames", "Performance panel");
        assertRefused(() -> read(TraceSamples.chrome(), "timing", "displayed"), "use the presented timing");
        assertRefused(() -> read("{\"context\":{},\"benchmarks\":[]}"), "Macrobenchmark", "framestats");
        assertRefused(() -> read("\n\22\62\20\n\6\10\6\20\1\0\0\30\2P\1"), "Perfetto trace", "framestats");
        assertRefused(
                () -> Logs.unpack(
                        "trace.zip",
                        new ByteArrayInputStream(Samples.zip("{}", "trace.trace")),
                        1000,
                        (name, in) -> {}),
                "Playwright",
                "browser.startTracing()");
    }

    static void assertRefused(ThrowingCallable reading, String... reasons) {
        assertThatThrownBy(reading).isInstanceOf(BadInputException.class).hasMessageContainingAll(reasons);
    }
}
