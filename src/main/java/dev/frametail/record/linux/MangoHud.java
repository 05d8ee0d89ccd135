package dev.frametail.record.linux;

import dev.frametail.record.CannotRecordException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The installed MangoHud, and the settings that make it log every frame while the user's own stay in force.
 *
 * @param wrapper the words that start a game under it
 * @param writesAtEnd up to 0.6.8 it holds the frames until logging stops, and loses them if the game ends first
 */
record MangoHud(List<String> wrapper, boolean writesAtEnd) {
    private static final List<String> LIBRARY_FOLDERS =
            List.of("lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu");

    static MangoHud find(Map<String, String> environment, Path osRelease) {
        Path script = Stream.of(environment.getOrDefault("PATH", "").split(":", -1))
                .map(folder -> Path.of(folder, "mangohud"))
                .filter(file -> Files.isExecutable(file) && Files.isRegularFile(file))
                .findFirst()
                .orElseThrow(() -> new CannotRecordException("MangoHud takes the frames, and it is not installed."
                        + " Install it with: " + installLine(textOf(osRelease))));
        String text = textOf(script);
        // Before 0.8, most OpenGL games need --dlsym. Only later scripts can tell their version.
        List<String> wrapper =
                text.contains("--dlsym") ? List.of(script.toString(), "--dlsym") : List.of(script.toString());
        boolean isOld = text.contains("libMangoHud")
                && !text.contains("--version")
                && LIBRARY_FOLDERS.stream()
                        .map(folder -> script.resolveSibling("../" + folder + "/mangohud/libMangoHud.so"))
                        .noneMatch(library -> textOf(library).contains("v0.6.9"));
        return new MangoHud(wrapper, isOld);
    }

    static String installLine(String osRelease) {
        String family = String.join(
                " ", osRelease.lines().filter(line -> line.startsWith("ID")).toList());
        if (family.contains("arch")) {
            return "sudo pacman -S mangohud lib32-mangohud";
        }
        if (family.contains("fedora")) {
            return "sudo dnf install mangohud";
        }
        return family.contains("suse") ? "sudo zypper install mangohud" : "sudo apt install mangohud";
    }

    /** With {@code no_display}, logging would never start. A duration of 0 is none. */
    static List<String> logSettings(Path logs, long seconds) {
        if (!logs.toString().matches("[^,:=#\\s]+")) {
            throw new CannotRecordException("MangoHud cannot be given a folder with a comma, a colon or a space in its"
                    + " path, as " + logs + " has. Set JAVA_OPTS=-Djava.io.tmpdir=/tmp");
        }
        return List.of(
                "output_folder=" + logs,
                "autostart_log=1",
                "log_interval=0",
                "log_duration=" + seconds,
                "permit_upload=0",
                "no_display=0");
    }

    /** Adds settings to those of the user's variable. Without that, the user's file has to be asked for. */
    static void configure(Map<String, String> environment, List<String> settings) {
        String own = environment.getOrDefault("MANGOHUD_CONFIG", "");
        environment.put("MANGOHUD_CONFIG", (own.isBlank() ? "read_cfg" : own) + "," + String.join(",", settings));
    }

    /**
     * Moves the user's settings to a file of ours. MangoHud reads it anew whenever it is written, and then starts its
     * log again.
     */
    static void configureByFile(
            Map<String, String> environment, List<String> game, List<String> settings, String fileSetting, Path file)
            throws IOException {
        String own = environment.getOrDefault("MANGOHUD_CONFIG", "");
        String usersText = own.isBlank() || own.contains("read_cfg")
                ? usersFile(environment, game).map(MangoHud::textOf).orElse("")
                : "";
        Files.writeString(
                file,
                usersText + "\n" + String.join("\n", settings) + "\n" + fileSetting + "\n",
                StandardCharsets.ISO_8859_1);
        environment.put("MANGOHUD_CONFIGFILE", file.toString());
        environment.put("MANGOHUD_CONFIG", "read_cfg," + (own.isBlank() ? "" : own + ",") + String.join(",", settings));
    }

    /** In MangoHud's own order, as far as the command shows which program will draw. */
    private static Optional<Path> usersFile(Map<String, String> environment, List<String> game) {
        if (environment.containsKey("MANGOHUD_CONFIGFILE")) {
            return Optional.of(Path.of(environment.get("MANGOHUD_CONFIGFILE")));
        }
        Path folder = Path.of(
                Objects.requireNonNullElse(environment.get("XDG_CONFIG_HOME"), environment.get("HOME") + "/.config"),
                "MangoHud");
        List<Path> files = new ArrayList<>(List.of(folder.resolve("MangoHud.conf")));
        for (String word : game) {
            String name = word.substring(word.lastIndexOf('/') + 1);
            files.add(0, folder.resolve(name + ".conf"));
            if (word.contains("/") && !word.startsWith("-")) {
                files.add(0, Path.of(word).resolveSibling("MangoHud.conf"));
            }
            files.add(0, folder.resolve("wine-" + name.replaceFirst("(?i)\\.exe$", "") + ".conf"));
        }
        return files.stream().filter(Files::isRegularFile).findFirst();
    }

    /** Byte for byte, and empty if there is no such file. */
    private static String textOf(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
