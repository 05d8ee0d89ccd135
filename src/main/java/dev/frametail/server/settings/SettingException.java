package dev.frametail.server.settings;

/** A setting is unknown or invalid. The message is one line that names it and where it came from. */
public final class SettingException extends RuntimeException {
    public SettingException(String message) {
        super(message);
    }
}
