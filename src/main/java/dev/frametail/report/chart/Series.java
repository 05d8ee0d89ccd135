package dev.frametail.report.chart;

/** A group as the charts know it: its name, and the style that gives it one colour throughout. */
record Series(String name, String style) {
    private static final int COLOURS = 20;

    static Series of(int groupIndex, String name) {
        return new Series(name, "series-" + groupIndex % COLOURS);
    }
}
