package dev.frametail.diagnosis.words;

import dev.frametail.diagnosis.AppKind;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Observations;
import dev.frametail.diagnosis.Rounding;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.Stutter;
import dev.frametail.diagnosis.words.Weighted.Weight;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * All that there is to say of a run, and its summary: how the run looked, the main cause, and one thing to try.
 *
 * <p>A sentence states only what a reading shows, and advice follows only from that. Where a log lacks the reading, the
 * advice is how to record one that has it.
 */
public final class Explanation {
    private final Weighted look;
    private final boolean isTooShort;
    private final List<Weighted> all = new ArrayList<>();

    /** Of the part of a run that starts so many seconds into it. */
    public Explanation(Observations found, double secondsBefore) {
        Samples samples = found.samples();
        Stutter stutter = found.stutter();
        RunTimes run = new RunTimes(secondsBefore, Rounding.seconds(samples.durationNanos()));
        isTooShort = CaveatWords.isTooShort(run);
        LookWords looks = new LookWords(samples, run);
        look = stutter == null ? looks.withoutEveryFrame() : looks.of(stutter);
        if (!look.finding().code().equals(LookWords.NO_FINDING)) {
            all.add(look);
        }
        List<Weighted> onSpikes = stutter == null ? List.of() : new SpikeWords(found, stutter, run).all();
        // Where two spoil as much, the one that explains the other must stay ahead of it.
        all.addAll(new SensorWords(found, run).all(onSpikes));
        if (stutter != null) {
            all.addAll(new ScreenWords(found, stutter, run).all());
            all.addAll(new BeatWords(found, stutter, run).all(onSpikes));
        }
        boolean isSwapping = found.swapping() != null
                && 5 * found.swapping().spikes() >= 4 * found.swapping().ofSpikes();
        onSpikes.stream()
                .filter(each -> !(isSwapping && each.finding().code().equals(SpikeWords.UNEXPLAINED)))
                .map(each -> isSwapping ? each.withoutAdvice() : each)
                .forEach(all::add);
        all.addAll(new CaveatWords(found, run).all());
        if (samples.appKind() == AppKind.GAME) {
            all.addAll(new LimitWords(found, run).all());
        } else {
            all.add(AppWords.missedRefreshes(
                    samples, stutter == null ? 0 : stutter.spikes().longest().size()));
        }
        all.sort(Weighted.WEIGHTIEST_FIRST);
    }

    /** The weightiest first. Advice that two share goes with the first. */
    public List<Finding> findings() {
        Set<String> given = new HashSet<>();
        return all.stream()
                .map(each -> each.finding().advice() == null
                                || given.add(each.finding().advice())
                        ? each
                        : each.withoutAdvice())
                .map(Weighted::finding)
                .toList();
    }

    /** The codes of the findings that spoil the run noticeably. */
    public List<String> faults() {
        return all.stream()
                .filter(each -> each.weight() == Weight.SPOILS)
                .map(each -> each.finding().code())
                .toList();
    }

    public String summary() {
        Weighted main = all.stream()
                .filter(each -> !each.equals(look) && each.weight() != Weight.DETAIL)
                // The first sentence of a log without frames is a caveat already.
                .filter(each -> look.finding().advice() == null || each.weight() != Weight.CAVEAT)
                .findFirst()
                .orElse(null);
        List<String> sentences = new ArrayList<>();
        if (main == null || !main.tellsLook()) {
            sentences.add(look.finding().message());
        }
        if (main != null) {
            sentences.add(main.finding().message());
        }
        // A log that cannot show stutter is best recorded again, whatever else it shows.
        String advice = look.finding().advice() != null && (main == null || main.weight() != Weight.SPOILS)
                ? look.finding().advice()
                : main == null ? null : main.finding().advice();
        if (advice != null) {
            sentences.add(advice);
        } else if (isTooShort) {
            sentences.add(RecordingAdvice.LONGER);
        }
        return String.join(" ", sentences);
    }
}
