package dev.frametail.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** Reads files of {@code name = value} lines: an operator's, or the defaults in the jar. */
final class PropertiesFile {
    private PropertiesFile() {}

    static Map<String, String> read(Path file) {
        try {
            return parse(Files.readString(file));
        } catch (NoSuchFileException e) {
            throw new SettingException("The file " + file + " does not exist");
        } catch (CharacterCodingException e) {
            throw new SettingException("The file " + file + " is not UTF-8 text");
        } catch (IOException | IllegalArgumentException e) {
            throw new SettingException("Cannot read the file " + file + ": " + e.getMessage());
        }
    }

    /** The text of a file in conf/. */
    static String packaged(String name) {
        try (InputStream in = PropertiesFile.class.getResourceAsStream("/conf/" + name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Map<String, String> parse(String text) {
        Properties properties = new Properties();
        try {
            // Windows editors put a byte order mark first.
            properties.load(new StringReader(text.replaceFirst("^\uFEFF", "")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> lines = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> lines.put(name, properties.getProperty(name)));
        return lines;
    }
}
