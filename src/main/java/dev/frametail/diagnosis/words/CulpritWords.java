package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.percent;
import static dev.frametail.diagnosis.words.Amounts.whole;
import static dev.frametail.diagnosis.words.StallWords.program;
import static dev.frametail.diagnosis.words.StallWords.quoted;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.LostTime;
import dev.frametail.diagnosis.Spikes;
import dev.frametail.diagnosis.system.StallUsages;
import dev.frametail.diagnosis.system.SteadyLoad;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Signal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lost time of a run whose system was watched, by culprit and with advice for each. */
public final class CulpritWords {
    private static final Set<Cause> CAUSES =
            EnumSet.of(Cause.CPU, Cause.SHADER, Cause.DISK, Cause.MEMORY, Cause.PROGRAM, Cause.BLOCKED);
    private static final int MOST_IN_OVERVIEW = 3;

    private final Recording recording;
    private final Spikes spikes;
    private final RunTimes run;

    CulpritWords(Recording recording, Spikes spikes, RunTimes run) {
        this.recording = recording;
        this.spikes = spikes;
        this.run = run;
    }

    boolean covers(Cause cause) {
        return recording.system().isPresent() && CAUSES.contains(cause);
    }

    List<Weighted> all() {
        List<LostTime> culprits =
                spikes.culprits().stream().filter(each -> covers(each.cause())).toList();
        List<Weighted> findings = new ArrayList<>();
        if (culprits.size() > 1) {
            LostTime sum = culprits.stream().reduce(LostTime::plus).orElseThrow();
            findings.add(weighted(sum, new Finding("culprit-spikes", overview(culprits), advice(culprits.get(0)))));
        }
        for (LostTime each : culprits) {
            String message = spikes(each) + " came " + when(each) + ", and cost " + lost(each.lostMs()) + ".";
            findings.add(weighted(each, new Finding(each.cause() + "-spikes", message, advice(each))));
        }
        new SteadyLoad(recording.system()).crowding().map(this::crowded).ifPresent(findings::add);
        return findings;
    }

    private Weighted weighted(LostTime culprit, Finding finding) {
        return Weighted.ofStalls(culprit.spikes(), culprit.lostMs(), culprit.longestMs(), run, finding);
    }

    private String overview(List<LostTime> culprits) {
        List<String> parts = new ArrayList<>();
        int told = 0;
        for (LostTime each : culprits.subList(0, Math.min(culprits.size(), MOST_IN_OVERVIEW))) {
            parts.add((parts.isEmpty() ? spikes(each) + " came" : whole(each.spikes())) + " " + when(each));
            told += each.spikes();
        }
        if (told < spikes.count()) {
            parts.add(whole(spikes.count() - told) + " for other reasons");
        }
        return Amounts.list(parts) + ".";
    }

    private static String spikes(LostTime each) {
        return each.spikes() == 1 ? "One spike" : whole(each.spikes()) + " spikes";
    }

    private String when(LostTime each) {
        String name = Objects.requireNonNullElse(each.culprit(), "");
        return (2 * each.certain() > each.spikes() ? "while " : "probably while ")
                + switch (each.cause()) {
                    case PROGRAM -> (name.isEmpty() ? "other programs" : program(name)) + " had the " + taken(each);
                    case SHADER -> "shaders were compiled";
                    case DISK -> name.isEmpty() ? "the game read" + readAmount() : program(name) + " had the disk";
                    case MEMORY -> "the game's memory came back from swap";
                    case BLOCKED -> "the game waited for the graphics card, the display or a lock";
                    default ->
                        name.isEmpty()
                                ? "the game's own threads worked"
                                : "the game's thread " + quoted(name) + " worked";
                };
    }

    private String taken(LostTime program) {
        boolean isGpu = stallsOf(program.cause(), program.culprit()).stream()
                .allMatch(stall -> stall.top(Signal.PROGRAM_GPU).excess()
                        > Math.max(0, stall.top(Signal.PROGRAM_RUNNING).excess()));
        return isGpu
                        && program.culprit() != null
                        && recording.system().signals().contains(Signal.PROGRAM_GPU)
                ? "graphics card"
                : "processor";
    }

    private String readAmount() {
        double megabytes = stallsOf(Cause.DISK, null).stream()
                .mapToDouble(stall -> stall.top(Signal.GAME_READ).amount())
                .sum();
        return (megabytes >= 1 ? " " + whole(megabytes) + " MB" : "") + " from the disk";
    }

    private List<StallUsages> stallsOf(Cause cause, @Nullable String culprit) {
        Map<Integer, StallUsages> stalls = StallUsages.in(recording);
        return spikes.longest().stream()
                .filter(spike -> spike.cause() == cause && Objects.equals(spike.culprit(), culprit))
                .map(spike -> stalls.get(spike.frame()))
                .filter(Objects::nonNull)
                .toList();
    }

    private static String advice(LostTime each) {
        String name = each.culprit();
        return switch (each.cause()) {
            case PROGRAM -> name == null ? "Close or pause what else is running while you play." : aboutProgram(name);
            case DISK ->
                name == null
                        ? "Play the scene again, when its files are cached; if the spikes stay, move the game to a faster disk."
                        : aboutProgram(name);
            case SHADER -> "Play the scene again: compiled shaders are usually cached.";
            case MEMORY -> "Close programs that hold much memory, or add more.";
            case BLOCKED ->
                "Try it without overlays, then in another fullscreen mode, then with lighter graphics settings.";
            default ->
                "That is the game's own work: see what happened at those moments, and try lighter settings there"
                        + (name == null ? "." : "; its developer can profile " + quoted(name) + ".");
        };
    }

    /** Some programs are not the user's to pause. */
    private static String aboutProgram(String name) {
        if (name.equals(Signal.RECORDER)) {
            return "That is the recording itself, so leave those spikes out of account.";
        }
        if (name.matches("kswapd\\d*|kcompactd\\d*|khugepaged|Memory Compression")) {
            return "That is the system freeing memory: close programs that hold much of it.";
        }
        if (name.matches("kworker|ksoftirqd|irq|jbd2|System|Interrupts")) {
            return "That is the system's own work for a driver or a disk: look for updates, copies or a faulty device.";
        }
        if (name.equalsIgnoreCase("MsMpEng.exe")) {
            return "That is Microsoft Defender: let its scan finish before you play.";
        }
        if (name.matches("Xorg|Xwayland|Xvfb|kwin_(x11|wayland)|gnome-shell|gamescope.*|Hyprland|sway|dwm(\\.exe)?")) {
            return "That is the desktop: try fullscreen, and close windows that keep changing.";
        }
        return "Pause or close " + quoted(name) + " while you play.";
    }

    private Weighted crowded(SteadyLoad.Crowding crowding) {
        List<String> programs = crowding.programs().stream()
                .limit(MOST_IN_OVERVIEW)
                .map(track -> (track.name().isEmpty() ? "other programs" : program(track.name())) + " kept "
                        + brief(track.mean() / 1000) + " cores busy")
                .toList();
        String busiest = crowding.programs().get(0).name();
        return Weighted.spoiling(
                crowding.waitShare() * run.seconds(),
                "crowded-processor",
                "The render thread waited for a processor " + percent(crowding.waitShare()) + " of the time, while "
                        + Amounts.list(programs) + ".",
                advice(new LostTime(Cause.PROGRAM, busiest.isEmpty() ? null : busiest, 0, 0, 0, 0)));
    }

    private static String lost(double ms) {
        return ms < 1000 ? whole(ms) + " ms" : brief(ms / 1000) + " s";
    }

    /** To follow "the spikes from". */
    public static String source(LostTime each) {
        if (each.culprit() != null) {
            return each.cause() == Cause.CPU ? "the game's " + quoted(each.culprit()) : quoted(each.culprit());
        }
        return each.cause() == Cause.CPU
                ? "the game's own work"
                : each.cause().where().replaceFirst("^from ", "");
    }
}
