package dev.frametail.gate;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.recording.BadInputException;
import dev.frametail.stats.Stats;
import org.jspecify.annotations.Nullable;

/** What a gate or a budget can name: a figure, or {@code stutter}, which is the 1% low as {@code meanOfSlowest}. */
public record GatedFigure(Figure figure, boolean isStutter) {
    public static final GatedFigure STUTTER = new GatedFigure(Figure.LOW_1_FPS, true);

    public static GatedFigure named(String name) {
        try {
            return name.equals(STUTTER.toString()) ? STUTTER : new GatedFigure(Figure.named(name), false);
        } catch (BadInputException unknown) {
            throw BadInputException.invalid(unknown.getMessage() + ", " + STUTTER);
        }
    }

    @Nullable
    Double of(Stats stats, Low shown) {
        return figure.of(stats, isStutter ? Low.MEAN_OF_SLOWEST : shown);
    }

    @Override
    public String toString() {
        return isStutter ? "stutter" : figure.toString();
    }
}
