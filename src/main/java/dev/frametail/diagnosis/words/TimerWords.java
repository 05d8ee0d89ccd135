package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.count;
import static dev.frametail.diagnosis.words.Amounts.ms;
import static dev.frametail.diagnosis.words.StallWords.quoted;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.FrameValues;
import dev.frametail.diagnosis.LostTime;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.Spike;
import dev.frametail.diagnosis.Spikes;
import dev.frametail.recording.Channel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** What a developer is told whose program has timers: which one to look into, and never to close other programs. */
public final class TimerWords {
    static final String ADD_TIMERS = "Put timers around the work that none covers yet, such as loading and drawing.";

    private TimerWords() {}

    public static String evidence(Channel timer, double ms, double usualMs) {
        return "The timer " + quoted(timer.label()) + " took " + ms(ms) + " (usually " + ms(usualMs) + ").";
    }

    /** For the spikes on the processor's side: a finding for each timer, and one for the rest. */
    static List<Weighted> spikes(Spikes spikes, Spikes.Tally cpu, RunTimes run) {
        List<Weighted> findings = new ArrayList<>();
        int others = cpu.count;
        double othersMs = cpu.extraMs;
        for (LostTime each : spikes.culprits()) {
            if (each.cause() == Cause.CPU) {
                findings.add(Weighted.ofStalls(
                        each.spikes(), each.lostMs(), each.longestMs(), run, finding(each, spikes.longest())));
                others -= each.spikes();
                othersMs -= each.lostMs();
            }
        }
        if (others > 0) {
            String message =
                    count(others, "spike came", "spikes came") + " from the processor's side, in no one timer.";
            findings.add(Weighted.ofStalls(
                    others, othersMs, othersMs / others, run, new Finding("cpu-spikes", message, ADD_TIMERS)));
        }
        return findings;
    }

    private static Finding finding(LostTime lost, List<Spike> spikes) {
        String timer = lost.culprit();
        String cost = count(lost.spikes(), "spike", "spikes") + " of up to " + ms(lost.longestMs()) + " came from ";
        if (timer == null) {
            return new Finding("timer-spikes", cost + "other timers.", null);
        }
        List<String> sections = spikes.stream()
                .filter(spike -> timer.equals(spike.culprit()))
                .map(spike -> Objects.requireNonNullElse(spike.section(), ""))
                .distinct()
                .toList();
        String where = sections.size() == 1 && !sections.get(0).isEmpty() ? ", in " + quoted(sections.get(0)) : "";
        return new Finding(
                "timer-spikes",
                cost + "the timer " + quoted(timer) + where + ".",
                "Profile the code that " + quoted(timer) + " times, and spread its work over several frames.");
    }

    /** For a run that the processor limits. */
    static String longestUsually(Samples samples) {
        Channel longest =
                Collections.max(samples.timers(), Comparator.comparingDouble(timer -> usualMs(samples, timer)));
        double timedMs = samples.timers().stream()
                .mapToDouble(timer -> usualMs(samples, timer))
                .sum();
        double frameMs = samples.typical(samples::ms);
        return timedMs < frameMs / 2
                ? "The timers cover at most " + ms(timedMs) + " of a usual frame's " + ms(frameMs)
                        + ", so time the rest too."
                : "Of the timers, " + quoted(longest.label()) + " takes the most of a usual frame.";
    }

    private static double usualMs(Samples samples, Channel timer) {
        FrameValues given = samples.series(timer);
        return samples.typical(each -> Double.isNaN(given.at(each)) ? 0 : given.at(each));
    }
}
