package dev.frametail.report.chart;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Text as outlines, from a font in the jar. {@code java.awt.Font} would fail on a server without fontconfig and a font
 * of its own, and would look different on each system. A character that the font lacks is drawn as a box.
 */
final class Typeface {
    static final Typeface REGULAR = new Typeface("DejaVuSans.ttf");
    static final Typeface BOLD = new Typeface("DejaVuSans-Bold.ttf");

    /** The font is wide, and its own condensed cut is narrower by as much. */
    private static final double NARROWING = 0.9;

    private final TrueTypeFont font;

    private Typeface(String file) {
        try (InputStream in = Typeface.class.getResourceAsStream("/net/sf/jasperreports/fonts/dejavu/" + file)) {
            font = new TTFParser().parse(new RandomAccessReadBuffer(Objects.requireNonNull(in, file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    double width(String text, double pixels) {
        return set(text, pixels, null);
    }

    /** Its baseline starts at the origin. */
    Shape outline(String text, double pixels) {
        Path2D outline = new Path2D.Double();
        set(text, pixels, outline);
        return outline;
    }

    /** Gives the width. The font reads its tables lazily, so one thread at a time may use it. */
    private synchronized double set(String text, double pixels, @Nullable Path2D outline) {
        try {
            double scale = pixels / font.getUnitsPerEm();
            double x = 0;
            for (int character : text.codePoints().toArray()) {
                int id = font.getUnicodeCmapLookup().getGlyphId(character);
                GlyphData glyph = outline == null ? null : font.getGlyph().getGlyph(id);
                if (outline != null && glyph != null) {
                    outline.append(
                            glyph.getPath().getPathIterator(new AffineTransform(NARROWING * scale, 0, 0, -scale, x, 0)),
                            false);
                }
                x += NARROWING * scale * font.getAdvanceWidth(id);
            }
            return x;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
