package dev.frametail.record.web;

import java.io.IOException;

/** The page or its browser ended a run. The message is a sentence for the user. */
final class PageException extends IOException {
    private static final long serialVersionUID = 1L;

    PageException(String message) {
        super(message);
    }
}
