package dev.frametail.database;

import org.flywaydb.core.api.logging.Log;
import org.flywaydb.core.api.logging.LogCreator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs all that Flyway says at debug level: a failure also comes as an exception, and is reported once from there. */
public final class QuietFlywayLog implements LogCreator, Log {
    private static final Logger LOG = LoggerFactory.getLogger(Migrations.class);

    @Override
    public Log createLogger(Class<?> source) {
        return this;
    }

    @Override
    public void debug(String message) {
        LOG.trace(message);
    }

    @Override
    public void info(String message) {
        LOG.debug(message);
    }

    @Override
    public void notice(String message) {
        LOG.debug(message);
    }

    @Override
    public void warn(String message) {
        LOG.debug(message);
    }

    @Override
    public void error(String message) {
        LOG.debug(message);
    }

    @Override
    public void error(String message, Exception cause) {
        LOG.debug(message, cause);
    }
}
