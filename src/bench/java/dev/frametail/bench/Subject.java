package dev.frametail.bench;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.DDSketches;
import com.tdunning.math.stats.TDigest;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Stats;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** Frametail reads its whole panel. Each peer reads only four quantiles, in the quickest way that it offers. */
public enum Subject {
    FRAMETAIL,
    HDR_HISTOGRAM_3_DIGITS,
    DDSKETCH_01_PERCENT,
    DDSKETCH_1_PERCENT,
    T_DIGEST_100;

    private static final double[] QUANTILES = {0.5, 0.95, 0.99, 0.999};

    record Instance(LongConsumer add, Supplier<Object> read, DoubleSupplier p999Nanos) {}

    Instance create() {
        return switch (this) {
            case FRAMETAIL -> frametail(new Distribution());
            // From a microsecond to a second: a wider range would only slow its scans down.
            case HDR_HISTOGRAM_3_DIGITS -> hdr(new Histogram(1000, 1_000_000_000, 3));
            case DDSKETCH_01_PERCENT -> sketch(DDSketches.unboundedDense(0.001));
            case DDSKETCH_1_PERCENT -> sketch(DDSketches.unboundedDense(0.01));
            case T_DIGEST_100 -> digest(TDigest.createMergingDigest(100));
        };
    }

    private static Instance frametail(Distribution frames) {
        return new Instance(frames::add, () -> Stats.of(frames, 0), () -> frames.quantile(999, 1000));
    }

    private static Instance hdr(Histogram histogram) {
        return new Instance(
                histogram::recordValue,
                () -> new long[] {
                    histogram.getValueAtPercentile(50),
                    histogram.getValueAtPercentile(95),
                    histogram.getValueAtPercentile(99),
                    histogram.getValueAtPercentile(99.9)
                },
                () -> (double) histogram.getValueAtPercentile(99.9));
    }

    private static Instance sketch(DDSketch sketch) {
        return new Instance(
                nanos -> sketch.accept((double) nanos),
                () -> sketch.getValuesAtQuantiles(QUANTILES),
                () -> sketch.getValueAtQuantile(0.999));
    }

    private static Instance digest(TDigest digest) {
        return new Instance(
                nanos -> digest.add((double) nanos),
                () -> new double[] {
                    digest.quantile(0.5), digest.quantile(0.95), digest.quantile(0.99), digest.quantile(0.999)
                },
                () -> digest.quantile(0.999));
    }
}
