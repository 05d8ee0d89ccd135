package dev.frametail.diagnosis;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A spike's cause with the numbers of its {@link Spike.Evidence}, which are NaN where unknown.
 *
 * @param culprit the name of the program, thread, timer or function behind it
 * @param text put into words only for the few spikes that are listed
 */
public record Attribution(
        Cause cause, boolean certain, @Nullable String culprit, Extras extras, Supplier<String> text) {
    /** {@code shaderCompileMs} is given only where it accounts for half of the spike. */
    public record Extras(double cpuMs, double waitMs, double gpuMs, double shaderCompileMs) {
        public static final Extras NONE = new Extras(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }

    Attribution(Cause cause, boolean certain, Extras extras, Supplier<String> text) {
        this(cause, certain, null, extras, text);
    }

    static Attribution unknown(String text) {
        return new Attribution(Cause.UNKNOWN, false, Extras.NONE, () -> text);
    }

    Spike.Evidence evidence(double usualMs) {
        return new Spike.Evidence(
                text.get(),
                Rounding.rounded(usualMs),
                Rounding.orNull(extras.cpuMs()),
                Rounding.orNull(extras.waitMs()),
                Rounding.orNull(extras.gpuMs()),
                Rounding.orNull(extras.shaderCompileMs()));
    }
}
