package dev.frametail.library;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;

/** The part of a run that a summary is of. */
public record Cut(Scene scene, double skipSeconds) {
    public static final Cut USUAL = new Cut(Scene.WHOLE, Method.DEFAULT.skipSeconds());

    Method method() {
        Method usual = Method.DEFAULT;
        return new Method(skipSeconds, usual.outlierFactor(), null, usual.tolerancePercent(), usual.low());
    }

    String key() {
        return equals(USUAL) ? "" : scene.startSeconds() + "+" + skipSeconds + ":" + scene.endSeconds();
    }
}
