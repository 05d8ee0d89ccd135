package dev.frametail.analysis;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The culprits of many runs, by the time that they cost.
 *
 * @param runs those that could name a culprit
 * @param culprits the costliest, and beyond those the costliest new ones
 * @param others how many more there are
 */
public record CulpritRanking(int runs, List<Culprit> culprits, int others) {
    private static final int MOST_LISTED = 20;

    /**
     * One function, timer or program.
     *
     * @param lostMs its spikes' time beyond that of usual frames
     * @param firstSeen the oldest release that has it; null without releases
     * @param isNew whether older releases were watched for it for too long to have missed it by chance
     */
    public record Culprit(
            Cause cause,
            String culprit,
            int runs,
            int spikes,
            double lostMs,
            double longestMs,
            @Nullable String firstSeen,
            boolean isNew) {}

    /** Takes runs one at a time, in the order of their releases. */
    public static final class Builder {
        private static final int FEWEST_RUNS_OF_A_NEW_ONE = 3;
        private static final double CHANCE = 0.05;

        /** What a bundler puts into a file's name, and a line's number: both change with each release. */
        private static final Pattern OF_ONE_BUILD =
                Pattern.compile("[.-](?![A-Z]?[a-z]+\\.)[\\w-]{8}\\w*(?=\\.m?js\\b)|(:\\d+)+(?=\\)?$)");

        private final Map<Name, Sum> sums = new HashMap<>();
        private final Map<Witness, Double> seconds = new HashMap<>();
        private Map<Witness, Double> secondsBeforeRelease = Map.of();
        private @Nullable String release;
        private int runs;

        /** What a run must have to name a culprit. A timer that a release adds shows nothing new. */
        private record Witness(String name) {
            static final Witness SCRIPTS = new Witness("scripts");
            static final Witness SYSTEM = new Witness("system");
        }

        private record Name(Cause cause, String culprit) {}

        private static final class Sum {
            final @Nullable String firstSeen;
            final Witness witness;
            final double secondsBefore;
            int runs;
            int spikes;
            double lostMs;
            double longestMs;

            Sum(@Nullable String firstSeen, Witness witness, double secondsBefore) {
                this.firstSeen = firstSeen;
                this.witness = witness;
                this.secondsBefore = secondsBefore;
            }
        }

        /** The runs that follow are of this release. */
        public void begin(String next) {
            release = next;
            secondsBeforeRelease = Map.copyOf(seconds);
        }

        public void add(Recording run) {
            Map<String, Witness> timers = new HashMap<>();
            run.frames().channels().keySet().stream()
                    .filter(Channel::isTimer)
                    .forEach(timer -> timers.put(timer.label(), new Witness(timer.key())));
            List<Witness> witnesses = new ArrayList<>(timers.values());
            if (run.marks().stream().anyMatch(mark -> !mark.beginsSection())) {
                witnesses.add(Witness.SCRIPTS);
            }
            if (run.system().isPresent()) {
                witnesses.add(Witness.SYSTEM);
            }
            if (witnesses.isEmpty() || run.samplesNanos().length == 0) {
                return;
            }
            Diagnosis diagnosis = Diagnosis.of(run);
            runs++;
            witnesses.forEach(witness -> seconds.merge(witness, diagnosis.durationSeconds(), Double::sum));
            Set<Name> seen = new HashSet<>();
            for (Spike spike : Objects.requireNonNullElse(diagnosis.spikes(), List.<Spike>of())) {
                String script = spike.script();
                String culprit = script == null
                        ? spike.culprit()
                        : OF_ONE_BUILD.matcher(script).replaceAll("");
                if (culprit != null) {
                    Witness witness = script == null ? timers.getOrDefault(culprit, Witness.SYSTEM) : Witness.SCRIPTS;
                    Name name = new Name(spike.cause(), culprit);
                    Sum sum = sums.computeIfAbsent(
                            name, first -> new Sum(release, witness, secondsBeforeRelease.getOrDefault(witness, 0.0)));
                    sum.runs += seen.add(name) ? 1 : 0;
                    sum.spikes++;
                    sum.lostMs += Math.max(0, spike.ms() - spike.evidence().usualMs());
                    sum.longestMs = Math.max(sum.longestMs, spike.ms());
                }
            }
        }

        /** How many culprits and timers it holds. */
        public int names() {
            return sums.size() + seconds.size();
        }

        public CulpritRanking build() {
            List<Culprit> all = sums.entrySet().stream()
                    .map(entry -> culprit(entry.getKey(), entry.getValue()))
                    .sorted(Comparator.comparingDouble(Culprit::lostMs)
                            .reversed()
                            .thenComparing(Culprit::culprit))
                    .toList();
            List<Culprit> listed =
                    new ArrayList<>(all.stream().limit(MOST_LISTED).toList());
            all.stream()
                    .skip(MOST_LISTED)
                    .filter(Culprit::isNew)
                    .limit(MOST_LISTED)
                    .forEach(listed::add);
            return new CulpritRanking(runs, listed, all.size() - listed.size());
        }

        /** Had it always been there, each run that has it would lie in the later releases by their share of the time. */
        private Culprit culprit(Name name, Sum sum) {
            double laterShare = 1 - sum.secondsBefore / seconds.getOrDefault(sum.witness, Double.NaN);
            return new Culprit(
                    name.cause(),
                    name.culprit(),
                    sum.runs,
                    sum.spikes,
                    Math.rint(sum.lostMs * 1000) / 1000,
                    sum.longestMs,
                    sum.firstSeen,
                    sum.runs >= FEWEST_RUNS_OF_A_NEW_ONE && Math.pow(laterShare, sum.runs) < CHANCE);
        }
    }
}
