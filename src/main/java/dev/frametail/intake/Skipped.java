package dev.frametail.intake;

/** A file that gave no run. The {@code reason} is a whole note, which names the file. */
public record Skipped(String name, String reason) {
    public static Skipped because(String name, String cause) {
        return new Skipped(name, name + ": " + cause);
    }
}
