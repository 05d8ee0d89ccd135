package dev.frametail.report.chart;

/**
 * How much a report shows of each run. The more runs it has the less, so that hundreds still make a page that opens.
 *
 * @param points of a line of frame times; the most is about two for each pixel of a wide screen
 */
public record Detail(int points, int listedSpikes) {
    private static final int POINTS_OF_ALL_RUNS = 12_000;

    public static Detail forRuns(int runs) {
        return new Detail(Math.max(200, Math.min(2000, POINTS_OF_ALL_RUNS / Math.max(1, runs))), runs <= 20 ? 10 : 3);
    }

    int sensorPoints() {
        return points / 5;
    }

    /** Of spikes, and of outliers. */
    int marks() {
        return points / 20;
    }

    int bandSpans() {
        return points / 10;
    }
}
