package dev.frametail.diagnosis;

/**
 * How busy the graphics card was in one second.
 *
 * @param share NaN if no reading can be trusted
 */
public record GpuUse(double share, Source source) {
    public enum Source {
        BUSY_TIME,
        LOAD_SENSOR,
        /** The load sensor, which reads far more than the game's own frames account for. */
        SHARED_LOAD,
        ENGINE_TIMER,
        NONE
    }

    static final GpuUse UNKNOWN = new GpuUse(Double.NaN, Source.NONE);
}
