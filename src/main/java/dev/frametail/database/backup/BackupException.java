package dev.frametail.database.backup;

/** The file or the database is not fit for what was asked. The message is one line for the user. */
public final class BackupException extends RuntimeException {
    BackupException(String message) {
        super(message);
    }

    BackupException(String message, Throwable cause) {
        super(message, cause);
    }
}
