package dev.frametail.cli;

import dev.frametail.capture.Capture;
import dev.frametail.capture.read.LiveLog;
import dev.frametail.client.RunStream;
import dev.frametail.stats.Nanos;

/** Hands what is read of a log to a run. */
final class Relay implements LiveLog.Listener {
    private final RunStream run;
    private final StreamDisplay display;
    private boolean hasFrames;

    Relay(RunStream run, StreamDisplay display) {
        this.run = run;
        this.display = display;
    }

    /** A capture keeps only the count of its rejected intervals, so each goes as a 0, which the server rejects too. */
    void send(Capture capture) throws InterruptedException {
        hasFrames = true;
        for (long i = 0; i < capture.rejected(); i++) {
            run.add(0);
        }
        for (long nanos : capture.samplesNanos()) {
            run.add(Nanos.toMs((double) nanos));
        }
    }

    boolean hasFrames() {
        return hasFrames;
    }

    @Override
    public void begin(Capture stretch) throws InterruptedException {
        display.reading(stretch, true);
        send(stretch);
    }

    @Override
    public void interval(double ms) throws InterruptedException {
        run.add(Double.isFinite(ms) ? ms : 0);
    }

    @Override
    public void note(String sentence) {
        display.note(sentence);
    }
}
