package dev.frametail.report.chart;

import dev.frametail.report.Templates;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** An image to draw on, in the light colours of the reports' style sheets. It needs no display. */
public final class Canvas {
    static {
        System.setProperty("java.awt.headless", "true");
    }

    /** A name's first value is the light one. A group's class takes its colour from a variable, or has its own. */
    private static final Map<String, String> STYLES = Pattern.compile(
                    "(?:\\.(series-\\d+) \\{\\s*)?--([\\w-]+): (?:var\\(--|light-dark\\()?(#\\w{6}|\\w+)")
            .matcher(Templates.text("report.css")
                    + Templates.text("/web/findings/document.css")
                    + Templates.text("charts.css"))
            .results()
            .collect(Collectors.toMap(
                    found -> Objects.requireNonNullElse(found.group(1), found.group(2)),
                    found -> found.group(3),
                    (light, dark) -> light));

    public record Style(double pixels, boolean isBold, String colour) {
        private Typeface face() {
            return isBold ? Typeface.BOLD : Typeface.REGULAR;
        }

        public double width(String text) {
            return face().width(text, pixels);
        }

        /** What does not fit {@code mostLines} gives way to an ellipsis. */
        public List<String> wrap(String text, double widthPixels, int mostLines) {
            List<String> lines = TextLines.wrap(text, this::width, widthPixels);
            if (lines.size() > mostLines) {
                lines.set(mostLines - 1, lines.get(mostLines - 1) + "…");
            }
            return lines.subList(0, Math.min(mostLines, lines.size()));
        }
    }

    private final BufferedImage image;
    private final Graphics2D pen;

    public Canvas(int width, int height) {
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        box(0, 0, width, height, "surface", 1);
    }

    public void box(double x, double y, double width, double height, String colour, double opacity) {
        pen.setColor(colour(colour, opacity));
        pen.fill(new Rectangle2D.Double(x, y, width, height));
    }

    /** {@code y} is the baseline. Gives the x at which the text ends. */
    public double write(String text, double x, double y, Style style) {
        pen.setColor(colour(style.colour(), 1));
        pen.fill(AffineTransform.getTranslateInstance(x, y)
                .createTransformedShape(style.face().outline(text, style.pixels())));
        return x + style.width(text);
    }

    void stroke(Shape line, double width, String colour, double opacity) {
        pen.setColor(colour(colour, opacity));
        pen.setStroke(new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL));
        pen.draw(line);
    }

    /** Of the top {@code height} rows. */
    public byte[] png(int height) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image.getSubimage(0, 0, image.getWidth(), Math.min(height, image.getHeight())), "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static Color colour(String name, double opacity) {
        String value = Objects.requireNonNull(STYLES.get(name), name);
        return value.startsWith("#")
                ? new Color((int) (255 * opacity) << 24 | Integer.parseInt(value.substring(1), 16), true)
                : colour(value, opacity);
    }
}
