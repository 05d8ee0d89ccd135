package dev.frametail.report.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Breaks text into lines for an SVG, which cannot. The reader's font is not known, so widths are generous estimates. */
final class TextLines {
    private static final int FIRST_WIDE_CHARACTER = 0x1100;

    private TextLines() {}

    static double width(String text, double fontPixels) {
        return fontPixels * text.codePoints().mapToDouble(TextLines::ems).sum();
    }

    /** Nothing is cut off, as names often differ only at their ends. A word that is too long is split. */
    static List<String> wrap(String text, double fontPixels, double widthPixels) {
        return wrap(text, line -> width(line, fontPixels), widthPixels);
    }

    static List<String> wrap(String text, ToDoubleFunction<String> width, double widthPixels) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (int character : legal(text).codePoints().toArray()) {
            if (character != ' ' && width.applyAsDouble(line + Character.toString(character)) > widthPixels) {
                int space = line.lastIndexOf(" ");
                int end = space > 0 ? space + 1 : line.length();
                lines.add(line.substring(0, end).strip());
                line.delete(0, end);
            }
            line.appendCodePoint(character);
        }
        if (!line.isEmpty()) {
            lines.add(line.toString());
        }
        return lines;
    }

    /** Without the characters that XML forbids, or that turn the direction of the text after them. */
    static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF\\u202A-\\u202E\\u2066-\\u2069]+", " ")
                .strip();
    }

    private static double ems(int character) {
        if ("mwMW%@".indexOf(character) >= 0 || character >= FIRST_WIDE_CHARACTER) {
            return 1;
        }
        if (" .,:;'!|()/-ijlftrI".indexOf(character) >= 0) {
            return 0.38;
        }
        return Character.isUpperCase(character) ? 0.74 : 0.64;
    }
}
