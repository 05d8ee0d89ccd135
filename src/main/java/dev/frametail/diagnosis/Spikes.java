package dev.frametail.diagnosis;

import dev.frametail.diagnosis.Attribution.Extras;
import dev.frametail.diagnosis.words.EvidenceWords;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Section;
import dev.frametail.stats.Nanos;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's spikes: all of them counted by cause, and the longest kept with their evidence. */
public final class Spikes {
    static final int MOST_LISTED = 1000;
    private static final int MOST_NAMED_CULPRITS = 8;
    private static final String LAYOUT = "(layout)";

    private final Samples samples;
    private final CauseRules causes;
    private final Longest<Found> kept = new Longest<>(MOST_LISTED, Found::ms);
    private final Map<Cause, Tally> tallies = new EnumMap<>(Cause.class);
    private final Map<String, LostTime> culprits = new HashMap<>();
    private final List<Spike> longest;

    private record Found(
            int sample, double ms, double usualMs, @Nullable String script, Attribution attribution) {}

    /** The spikes of one cause. */
    public static final class Tally {
        public int count;
        public int certain;
        public int compilingShaders;
        public double extraMs;
        public double longestMs;
    }

    Spikes(Samples samples, Intervals intervals, ModeSwitches switches) {
        this.samples = samples;
        causes = new CauseRules(samples, switches);
        Map<Integer, Mark> reported = new HashMap<>();
        BitSet reportedSamples = new BitSet();
        Frames frames = samples.recording().frames();
        for (Mark mark : samples.recording().marks()) {
            Double longFrameMs = mark.longFrameMs();
            int sample = frames.samplesBefore(mark.row());
            if (longFrameMs == null || mark.row() >= frames.rows()) {
                continue;
            }
            if (frames.samplesBefore(mark.row() + 1) > sample) {
                reported.putIfAbsent(sample, mark);
                reportedSamples.set(sample);
            } else {
                // So long that the rules took it for a pause, yet the browser saw the page at work.
                int next = Math.min(sample, samples.count() - 1);
                add(reported(next, longFrameMs, Nanos.toMs(intervals.medianNanos()), mark));
            }
        }
        for (int index = 0; index < intervals.count(); index++) {
            int sample = intervals.sample(index);
            Mark mark = reportedSamples.get(sample) ? reported.get(sample) : null;
            if (samples.appKind() != AppKind.GAME) {
                if (intervals.isSpike(index)) {
                    add(traced(sample, intervals.ms(index), intervals.usualMs(index), mark));
                }
            } else if (mark != null) {
                add(reported(sample, intervals.ms(index), intervals.usualMs(index), mark));
            } else if (intervals.isSpike(index)) {
                double ms = intervals.ms(index);
                double usualMs = intervals.usualMs(index);
                add(new Found(sample, ms, usualMs, null, causes.attribute(sample, ms - usualMs)));
            }
        }
        List<Section> sections = Section.allOf(samples.recording());
        longest = kept.stream()
                .sorted(Comparator.comparingInt(Found::sample))
                .map(found -> spike(found, sections))
                .toList();
    }

    /** In a trace, a mark only names the script. */
    private Found traced(int sample, double ms, double usualMs, @Nullable Mark mark) {
        String script = mark == null || mark.text().isBlank() ? null : mark.text();
        return new Found(
                sample, ms, usualMs, script, ActivityCauseRule.attribute(samples, sample, ms - usualMs, script));
    }

    /** A spike that the SDK explains itself, by a script's name, by {@link #LAYOUT}, or by both if the one forced it. */
    private static Found reported(int sample, double ms, double usualMs, Mark mark) {
        if (mark.text().isBlank()) {
            return new Found(sample, ms, usualMs, null, Attribution.unknown(EvidenceWords.NO_LONG_SCRIPT));
        }
        if (mark.text().startsWith(LAYOUT)) {
            String script = mark.text().substring(LAYOUT.length()).strip();
            Attribution layout = new Attribution(Cause.LAYOUT, false, Extras.NONE, () -> EvidenceWords.layout(script));
            return new Found(sample, ms, usualMs, script.isEmpty() ? null : script, layout);
        }
        Attribution script = new Attribution(Cause.SCRIPT, false, Extras.NONE, () -> EvidenceWords.script(mark.text()));
        return new Found(sample, ms, usualMs, mark.text(), script);
    }

    private void add(Found found) {
        Attribution attribution = found.attribution();
        Tally tally = tallies.computeIfAbsent(attribution.cause(), cause -> new Tally());
        tally.count++;
        tally.certain += attribution.certain() ? 1 : 0;
        tally.compilingShaders += Double.isNaN(attribution.extras().shaderCompileMs()) ? 0 : 1;
        tally.extraMs += Math.max(0, found.ms() - found.usualMs());
        tally.longestMs = Math.max(tally.longestMs, found.ms());
        if (attribution.culprit() != null || samples.recording().system().isPresent()) {
            LostTime one = new LostTime(
                    attribution.cause(),
                    attribution.culprit(),
                    1,
                    attribution.certain() ? 1 : 0,
                    Rounding.rounded(Math.max(0, found.ms() - found.usualMs())),
                    found.ms());
            culprits.merge(one.group(), one, LostTime::plus);
        }
        kept.offer(found);
    }

    private Spike spike(Found found, List<Section> sections) {
        return new Spike(
                found.sample(),
                Rounding.seconds(samples.endNanos(found.sample())),
                found.ms(),
                found.attribution().cause(),
                found.attribution().certain(),
                found.script(),
                found.attribution().culprit(),
                sections.stream()
                        .filter(section -> section.holds(found.sample()))
                        .map(Section::name)
                        .findFirst()
                        .orElse(null),
                found.attribution().evidence(found.usualMs()));
    }

    public List<Spike> longest() {
        return longest;
    }

    /**
     * The most lost time first. Where the system was not watched, only spikes that have a culprit count. Beyond the
     * {@value #MOST_NAMED_CULPRITS} worst, culprits lose their names.
     */
    public List<LostTime> culprits() {
        Comparator<LostTime> worstFirst =
                Comparator.comparingDouble(LostTime::lostMs).reversed().thenComparing(LostTime::group);
        Map<String, LostTime> few = new HashMap<>();
        int named = 0;
        for (LostTime each : culprits.values().stream().sorted(worstFirst).toList()) {
            LostTime listed = each.culprit() != null && ++named > MOST_NAMED_CULPRITS ? each.unnamed() : each;
            few.merge(listed.group(), listed, LostTime::plus);
        }
        return few.values().stream().sorted(worstFirst).toList();
    }

    public Map<Cause, Tally> tallies() {
        return tallies;
    }

    public int count() {
        return tallies.values().stream().mapToInt(tally -> tally.count).sum();
    }

    Map<Cause, Integer> counts() {
        Map<Cause, Integer> counts = new EnumMap<>(Cause.class);
        tallies.forEach((cause, tally) -> counts.put(cause, tally.count));
        return Rounding.largestFirst(counts);
    }
}
