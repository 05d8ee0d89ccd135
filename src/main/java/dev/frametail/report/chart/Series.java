package dev.frametail.report.chart;

/**
 * A line as the charts know it.
 *
 * @param colour the name of a class in charts.css
 * @param isFaint for one that only accompanies another
 */
record Series(String name, String colour, boolean isFaint) {
    private static final int COLOURS = 20;

    Series(String name, String colour) {
        this(name, colour, false);
    }

    /** A group has one colour throughout. */
    static Series of(int groupIndex, String name) {
        return new Series(name, "series-" + groupIndex % COLOURS);
    }
}
