package dev.frametail.database;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** The database cannot be started or used. The message is one line for the user, and never holds a password. */
public final class DatabaseException extends RuntimeException {

    DatabaseException(String message) {
        super(oneLine(message));
    }

    DatabaseException(String message, Throwable cause) {
        super(oneLine(message), cause);
    }

    static DatabaseException because(String what, IOException cause) {
        return new DatabaseException(what + ": " + reason(cause), cause);
    }

    /** The JDK's commonest file errors carry only a path as their message. */
    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException denied) {
            return "permission denied for " + denied.getFile();
        }
        if (cause instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is not a directory";
        }
        if (cause instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (cause instanceof FileSystemException other && other.getReason() != null) {
            return other.getReason();
        }
        return String.valueOf(cause.getMessage());
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("[\\s\\p{Cntrl}]+", " ");
    }
}
