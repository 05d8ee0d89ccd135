package dev.frametail.report.chart;

import dev.frametail.recording.BadInputException;

/**
 * What a user chooses about a {@link BarChart}. An empty text leaves the chart's own title or subtitle, and highlights
 * nothing.
 *
 * @param highlight an entry's name
 */
public record ChartStyle(String title, String subtitle, String highlight, boolean isDark, int widthPixels) {
    public static final int LEAST_WIDTH = 240;
    public static final int MOST_WIDTH = 4000;
    public static final ChartStyle DEFAULT = new ChartStyle("", "", "", false, 960);

    public ChartStyle {
        if (widthPixels < LEAST_WIDTH || widthPixels > MOST_WIDTH) {
            throw BadInputException.invalid(
                    "a chart's width must be from " + LEAST_WIDTH + " to " + MOST_WIDTH + ", not " + widthPixels);
        }
    }

    /** Whether {@code light} or {@code dark} is the dark theme. */
    public static boolean isDark(String theme) {
        if (!theme.equals("light") && !theme.equals("dark")) {
            throw BadInputException.invalid("theme must be light or dark, not '" + theme + "'");
        }
        return theme.equals("dark");
    }

    public ChartStyle withWidth(int pixels) {
        return new ChartStyle(title, subtitle, highlight, isDark, pixels);
    }
}
