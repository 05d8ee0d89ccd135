package dev.frametail.device;

/** The four measurements that are scored, of a device or of the yardstick. */
public record Performance(double cpuOpsPerSecond, double averageFps, double low1Fps, double refreshHz) {
    /** Each measurement as a share of the yardstick's, at most 1. */
    public record Parts(double cpu, double averageFps, double low1Fps, double refresh) {
        /** Out of 100. Consistency has no part, because a uniformly slow device is very consistent. */
        public double score() {
            return 100 * (cpu / 2 + averageFps / 4 + low1Fps / 8 + refresh / 8);
        }
    }

    public Parts against(Performance yardstick) {
        return new Parts(
                Math.min(1, cpuOpsPerSecond / yardstick.cpuOpsPerSecond),
                Math.min(1, averageFps / yardstick.averageFps),
                Math.min(1, low1Fps / yardstick.low1Fps),
                Math.min(1, refreshHz / yardstick.refreshHz));
    }
}
