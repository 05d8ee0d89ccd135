package dev.frametail.report;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The templates in the jar's folder report/. They escape every value, so a user's names stay text. */
public final class Templates {
    private Templates() {}

    public static Template compile(String name) {
        return Mustache.compiler()
                .emptyStringIsFalse(true)
                .withFormatter(value -> Wording.printable(value.toString()))
                .withLoader(Templates::resource)
                .compile("{{>" + name + "}}");
    }

    /** As it is, such as a style sheet. */
    public static String text(String name) {
        try (Reader reader = resource(name)) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Reader resource(String name) {
        InputStream bytes = Templates.class.getResourceAsStream(name.startsWith("/") ? name : "/report/" + name);
        return new InputStreamReader(Objects.requireNonNull(bytes, name), StandardCharsets.UTF_8);
    }
}
