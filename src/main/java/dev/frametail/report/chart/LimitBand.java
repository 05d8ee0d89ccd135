package dev.frametail.report.chart;

import dev.frametail.diagnosis.Key;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.LimitSpan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What limited each second, as a band between a chart and its time axis. */
record LimitBand(List<Span> spans) {
    /** The shares of the run from which a span has room for its name on a phone. */
    private static final double SHARE_FOR_NAME = 0.6;

    private static final double SHARE_FOR_SHORT_NAME = 0.12;

    record Span(String left, String width, String middle, String colour, String label, String hint) {}

    private record Kind(Limit limit, boolean certain) {}

    static LimitBand of(List<LimitSpan> spans, Axis x, int mostSpans) {
        return new LimitBand((spans.size() <= mostSpans ? spans : coarser(spans, mostSpans))
                .stream().map(span -> span(span, x)).toList());
    }

    private static Span span(LimitSpan span, Axis x) {
        Key key = span.limit().key(span.certain());
        double seconds = span.endSeconds() - span.startSeconds();
        double share = seconds / x.to();
        return new Span(
                x.at(span.startSeconds()),
                x.at(seconds),
                x.at(span.startSeconds() + seconds / 2),
                key.colour(),
                share >= SHARE_FOR_NAME ? key.name() : share >= SHARE_FOR_SHORT_NAME ? key.symbol() : "",
                key.name());
    }

    /** Equal slices of time, each with the limit that held longest in it. */
    private static List<LimitSpan> coarser(List<LimitSpan> spans, int slices) {
        double sliceSeconds = spans.get(spans.size() - 1).endSeconds() / slices;
        List<LimitSpan> merged = new ArrayList<>();
        for (int slice = 0; slice < slices; slice++) {
            double start = slice * sliceSeconds;
            double end = start + sliceSeconds;
            Kind kind = longest(spans, start, end);
            LimitSpan last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null && kind.equals(new Kind(last.limit(), last.certain()))) {
                start = merged.remove(merged.size() - 1).startSeconds();
            }
            merged.add(new LimitSpan(start, end, kind.limit(), kind.certain(), null));
        }
        return merged;
    }

    private static Kind longest(List<LimitSpan> spans, double start, double end) {
        Map<Kind, Double> seconds = new LinkedHashMap<>(Map.of(new Kind(Limit.UNKNOWN, false), 0.0));
        for (LimitSpan span : spans) {
            double overlap = Math.min(end, span.endSeconds()) - Math.max(start, span.startSeconds());
            if (overlap > 0) {
                seconds.merge(new Kind(span.limit(), span.certain()), overlap, Double::sum);
            }
        }
        return Collections.max(seconds.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
