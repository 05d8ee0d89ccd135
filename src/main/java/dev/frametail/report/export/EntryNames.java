package dev.frametail.report.export;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns users' names into names within one folder of a zip, which unpack there on any system and never onto each other. */
final class EntryNames {
    /** In code points, of up to four bytes each: file systems allow 255 bytes. */
    private static final int LONGEST_STEM = 56;

    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N} ._()+,@=-]+|\\.{2,}");
    private static final Pattern EDGES = Pattern.compile("^[ ._+@=-]+|[ .]+$");
    private static final Pattern EXTENSION = Pattern.compile("(\\.[A-Za-z0-9]{1,5})?(\\.gz)?$");
    private static final Pattern WINDOWS_DEVICE =
            Pattern.compile("(?i)(con|prn|aux|nul|com\\p{N}|lpt\\p{N}) *(\\..*)?");

    private final String folder;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, EntryNames> folders = new HashMap<>();

    EntryNames(String folder) {
        this.folder = folder;
    }

    /** The same sub-folder for the same name. */
    EntryNames folder(String name) {
        return folders.computeIfAbsent(name, same -> new EntryNames(claim(name, "") + "/"));
    }

    /** For a path or a file's name, of which the last part and its extension are kept. */
    String claim(String path) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        String stem = stemOf(name);
        return claim(stem, name.substring(stem.length()));
    }

    String claim(String stem, String extension) {
        String safe = safe(stem);
        String name = safe + extension;
        for (int copy = 2; !taken.add(name.toUpperCase(Locale.ROOT)); copy++) {
            name = safe + "-" + copy + extension;
        }
        return folder + name;
    }

    static String stemOf(String name) {
        return EXTENSION.matcher(name).replaceFirst("");
    }

    private static String safe(String stem) {
        String plain = UNSAFE.matcher(stem).replaceAll("_");
        int length = Math.min(LONGEST_STEM, plain.codePointCount(0, plain.length()));
        String name = EDGES.matcher(plain.substring(0, plain.offsetByCodePoints(0, length)))
                .replaceAll("");
        if (name.isEmpty()) {
            return "log";
        }
        return WINDOWS_DEVICE.matcher(name).matches() ? "log-" + name : name;
    }
}
