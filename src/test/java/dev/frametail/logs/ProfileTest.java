package dev.frametail.logs;

import static dev.frametail.logs.TraceSamples.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.Culprit;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Spike;
import dev.frametail.logs.TraceSamples.Chrome;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Culprits from made-up CPU profiles. The page stalls from 191 to 281 ms, in a call of a library's dispatcher. */
class ProfileTest {
    private static final String SMOOTH = "d".repeat(20);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            the function, not its dispatcher | 191 281 emit save                                        | save (app.js:41)
            the browser's time is its caller's | 191 281 emit save [stringify]                          | save (app.js:41)
            most time of its own             | 191 241 emit save;241 281 emit save pack                 | save (app.js:41)
            a library's time is its caller's | 191 281 emit save sort@node_modules/lib.js               | save (app.js:41)
            a library without a caller       | 191 281 diff@node_modules/lib.js                         | diff (lib.js:41)
            work spread over small callees   | 191 211 emit save a;211 231 emit save b;231 256 emit save c;256 281 emit save d | save (app.js:41)
            no one, and never the dispatcher | 191 211 emit a;211 231 emit b;231 256 emit c;256 281 emit d |
            no one if the thread did not run | 191 192 emit innocent;192 280 ?                          |
            """)
    void theCulpritIs(String kind, String stretches, String culprit) {
        Chrome trace = stall().call("emit", 191, 90).profile(withUsualFrames("emit draw", 2, stretches.split(";", -1)));

        assertThat(spike(trace.toString()).culprit()).isEqualTo(culprit);
    }

    @Test
    void aFunctionThatIsAlwaysSlowIsNotBlamedForOneSpike() {
        Chrome trace = new Chrome()
                .frames(SMOOTH + "x" + SMOOTH)
                .call("emit", 191, 17)
                .profile(withUsualFrames("emit draw", 9, "191 200 emit draw", "200 208 emit save", "208 210 [(idle)]"));

        assertThat(spike(trace.toString()).culprit()).isEqualTo("save (app.js:41)");
    }

    @Test
    void paintingThatIsAlwaysSlowIsNotTheCauseOfOneSpike() {
        Chrome trace = new Chrome().frames(SMOOTH + "x" + SMOOTH).call("emit", 200, 8);
        for (int start = 0; start < 400; start += 10) {
            trace.task("Paint", "", start, start == 200 ? 0 : 9);
        }

        assertThat(spike(trace.profile("200 208 emit save").toString())
                        .evidence()
                        .text())
                .isEqualTo("Script took 8.0 ms, in save (app.js:41).");
    }

    @Test
    void aLayoutNamesTheFunctionThatForcedItAndNotTheSlowestScript() {
        Chrome trace = stall().call("emit", 191, 90)
                .task("Layout", "", 221, 60)
                .profile("191 221 emit save", "221 281 emit measure [offsetTop]");

        assertThat(spike(trace.toString()).evidence().text()).isEqualTo("Layout took 60.0 ms, in measure (app.js:41).");
    }

    @ParameterizedTest
    @CsvSource({"30, churn (app.js:41)", "2,"})
    void aCollectionNamesOnlyAFunctionThatWasAtWorkItself(int ms, String culprit) {
        Chrome trace = stall().call("emit", 191, 90)
                .task("MajorGC", "", 191 + ms, 90 - ms)
                .profile("191 " + (191 + ms) + " emit churn", (191 + ms) + " 281 [(gc)]");

        assertThat(spike(trace.toString()).cause()).hasToString("gc");
        assertThat(spike(trace.toString()).culprit()).isEqualTo(culprit);
    }

    @Test
    void whatFollowsAnAwaitIsAScriptThoughItHasNoEvent() {
        Chrome trace = stall().task("RunTask", "", 191, 90).profile("191 281 load");

        assertThat(spike(trace.toString()).evidence().text()).isEqualTo("Script took 90.0 ms, in load (app.js:41).");
    }

    @Test
    void aDamagedProfileIsNotUsedAndANoteSaysSo() {
        String trace = stall().call("emit", 191, 90)
                .profile("191 281 emit save")
                .toString()
                .replaceFirst("\"timeDeltas\":\\[1000]", "\"timeDeltas\":[]");

        assertThat(spike(trace).culprit()).isEqualTo("emit (app.js:7)");
        assertThat(read(trace).reading().notes()).anyMatch(note -> note.contains("CPU profile is too long, damaged"));
    }

    /** Of "function a(n){}b=n=>{}", from line 41 and line 43. The arrow stands at its parameter, which has a name too. */
    @ParameterizedTest
    @CsvSource({
        "a@app.js:0:10, false, packInventory (save.ts:41)",
        "b@app.js:0:17, false, sortRows (save.ts:43)",
        "a@app.js:2:110, true, packInventory (save.ts:41)",
        "a@app.js:1:10, false, a (app.js:2)"
    })
    void aSourceMapThatDevToolsSavedIsFollowed(String function, boolean hasSections, String culprit) {
        String map = """
                {"sources":["../src/save.ts"],"names":["packInventory","ms","sortRows"],\
                "mappings":"AAwCA,SAASA,EAAcC,IAEjBC,EAAYD"}""";
        String sections = "{\"sections\":[{\"offset\":{\"line\":0,\"column\":0},\"map\":{\"mappings\":\"A\"}},"
                + "{\"offset\":{\"line\":2,\"column\":100},\"map\":" + map + "}]}";
        String trace = "{\"metadata\":{\"sourceMaps\":[{\"url\":\"https://shop.test/app.js\",\"sourceMap\":"
                + (hasSections ? sections : map) + "}]},\"traceEvents\":"
                + stall().call("emit", 191, 90).profile("191 281 " + function).array() + "}";

        assertThat(spike(trace).culprit()).isEqualTo(culprit);
    }

    @Test
    void framesBeforeTheRecordersStampAreLeftOut() {
        Chrome trace = stall().task("TimeStamp", "\"data\":{\"message\":\"frametail: start\"}", 295, 0);

        assertThat(read(trace.toString()).samplesNanos()).hasSize(18).containsOnly(10 * TraceSamples.MS);
    }

    @ParameterizedTest
    @CsvSource({
        "save (save.ts:41), save (save.ts:57), true",
        "save (index-BxT3k-aZ.js:1), save (index-Dq_wErty.js:9), true",
        "save (main.3f2a1b9c.chunk.js:1), save (main.77e0c1d2.chunk.js:1), true",
        "save (4c1f09d2e7ab53c80e11.js:1), save (9b7e2a40cc13d5f6a802.js:1), true",
        "Xe (app.js:1), Qt (app.js:1), true",
        "app-1a2b3c4d.js:3, app-9f8e7d6c.js:8, true",
        "draw (/shop/:9), draw (/shop/:12), true",
        "save (save.ts:41), load (save.ts:41), false",
        "render (user-settings.js:4), render (user-messages.js:4), false",
        "render (list.ts:4), render (card.ts:4), false",
        "worker:1, worker:2, false",
        "ai, io, false"
    })
    void aCulpritIsTheSameInAnotherBuild(String one, String other, boolean isSame) {
        assertThat(Culprit.identity(one).equals(Culprit.identity(other))).isEqualTo(isSame);
    }

    private static Chrome stall() {
        return new Chrome().frames(SMOOTH + "x".repeat(9) + SMOOTH);
    }

    private static String[] withUsualFrames(String stack, int ms, String... stall) {
        List<String> stretches = new ArrayList<>();
        for (int start = 1; start < 490; start += 10) {
            stretches.add(start + " " + (start + ms) + " " + stack);
        }
        stretches.addAll(List.of(stall));
        return stretches.toArray(String[]::new);
    }

    private static Spike spike(String trace) {
        List<Spike> spikes = Diagnosis.of(read(trace)).spikes();
        assertThat(spikes).hasSize(1);
        return spikes.get(0);
    }
}
