package dev.frametail.report.chart;

import dev.frametail.diagnosis.Key;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.LimitSpan;
import dev.frametail.recording.PresentMode;
import dev.frametail.recording.Section;
import dev.frametail.report.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The states that a run went through, for a band between a chart and its time axis. */
public record Band(String name, List<Span> spans) {
    private static final List<String> SECTION_COLOURS = List.of("steady", "wait", "cpu", "gpu", "mixed");
    private static final int BRIEF_NAME_LETTERS = 10;

    public record Span(double startSeconds, double endSeconds, Key key) {}

    /** With more spans than {@code most}, it has equal slices of time, each with the limit that held longest in it. */
    static Band ofLimits(List<LimitSpan> limits, int most) {
        List<Span> spans = limits.stream()
                .map(span -> new Span(
                        span.startSeconds(), span.endSeconds(), span.limit().key(span.certain())))
                .toList();
        if (spans.size() <= most) {
            return new Band("Limit", spans);
        }
        double sliceSeconds = spans.get(spans.size() - 1).endSeconds() / most;
        List<Span> slices = new ArrayList<>();
        for (int slice = 0; slice < most; slice++) {
            double start = slice * sliceSeconds;
            extend(slices, new Span(start, start + sliceSeconds, longest(spans, start, start + sliceSeconds)));
        }
        return new Band("Limit", slices);
    }

    /**
     * A switch of a single frame can cause a spike, so none is dropped. Where one mode follows another within
     * {@code 1 / most} of the frames' time, the rarer mode stands for both.
     *
     * @param frames those in view, rising
     * @param codes of {@link PresentMode}, for all frames
     */
    static Band ofPresentModes(int[] frames, float[] codes, long[] endNanos, long[] samples, int most) {
        List<Span> spans = new ArrayList<>();
        Map<PresentMode, Integer> counts = new EnumMap<>(PresentMode.class);
        for (int frame : frames) {
            PresentMode mode = PresentMode.withCode(codes[frame]);
            if (mode != null) {
                counts.merge(mode, 1, Integer::sum);
            }
        }
        long shortestNanos =
                frames.length <= most ? 0 : (endNanos[frames[frames.length - 1]] - endNanos[frames[0]]) / most;
        PresentMode shown = null;
        long startNanos = 0;
        long untilNanos = 0;
        for (int frame : frames) {
            PresentMode mode = PresentMode.withCode(codes[frame]);
            if (mode == null) {
                continue;
            }
            if (shown == null) {
                startNanos = endNanos[frame] - samples[frame];
                shown = mode;
            } else if (mode != shown && untilNanos - startNanos >= shortestNanos) {
                extend(spans, span(startNanos, untilNanos, shown));
                startNanos = untilNanos;
                shown = mode;
            } else if (counts.getOrDefault(mode, 0) < counts.getOrDefault(shown, 0)) {
                shown = mode;
            }
            untilNanos = endNanos[frame];
        }
        if (shown != null) {
            extend(spans, span(startNanos, untilNanos, shown));
        }
        return new Band("Mode", spans);
    }

    /** Of the whole run, so that a section keeps its colour in every view. */
    static Band ofSections(List<Section> sections, long[] endNanos) {
        List<String> names = sections.stream().map(Section::name).distinct().toList();
        List<Span> spans = new ArrayList<>();
        for (Section section : sections) {
            String name = Wording.printable(section.name());
            String colour = SECTION_COLOURS.get(names.indexOf(section.name()) % SECTION_COLOURS.size());
            String brief = name.codePointCount(0, name.length()) <= BRIEF_NAME_LETTERS
                    ? name
                    : name.substring(0, name.offsetByCodePoints(0, BRIEF_NAME_LETTERS - 1)) + "…";
            long startNanos = section.fromSample() == 0 ? 0 : endNanos[section.fromSample() - 1];
            spans.add(new Span(
                    Trace.secondsOf(startNanos),
                    Trace.secondsOf(endNanos[section.toSample() - 1]),
                    new Key(name, colour, brief)));
        }
        return new Band("Mark", spans);
    }

    private static Span span(long startNanos, long endNanos, PresentMode mode) {
        String name = mode.toString();
        Key key = switch (mode) {
            case LEGACY_FLIP, INDEPENDENT_FLIP -> new Key(name, "steady", "Flip");
            case OVERLAY_FLIP -> new Key(name, "cpu", "Plane");
            case COMPOSED_FLIP, COMPOSED_ATLAS -> new Key(name, "wait", "Composed");
            case LEGACY_COPY, COMPOSED_GPU_COPY, COMPOSED_CPU_COPY -> new Key(name, "tail", "Copy");
        };
        return new Span(Trace.secondsOf(startNanos), Trace.secondsOf(endNanos), key);
    }

    private static void extend(List<Span> spans, Span next) {
        boolean continues =
                !spans.isEmpty() && spans.get(spans.size() - 1).key().equals(next.key());
        spans.add(
                continues
                        ? new Span(spans.remove(spans.size() - 1).startSeconds(), next.endSeconds(), next.key())
                        : next);
    }

    private static Key longest(List<Span> spans, double start, double end) {
        Map<Key, Double> seconds = new LinkedHashMap<>(Map.of(Limit.UNKNOWN.key(false), 0.0));
        for (Span span : spans) {
            double overlap = Math.min(end, span.endSeconds()) - Math.max(start, span.startSeconds());
            if (overlap > 0) {
                seconds.merge(span.key(), overlap, Double::sum);
            }
        }
        return Collections.max(seconds.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
