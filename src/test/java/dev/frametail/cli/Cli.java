package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** One call of the command line, in this JVM. */
record Cli(int status, String out, String err) {
    static Cli run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] args = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
        int status = Main.commandLine(args)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Cli(status, out.toString(), err.toString());
    }

    JsonObject json() {
        assertThat(status).as(err).isZero();
        return new JsonObject(out);
    }

    void assertRefused(String... causes) {
        assertThat(status).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).contains(causes);
    }

    /** A refusal that goes on with commands to paste, of which one has each of these flags. */
    void assertOffers(String cause, String... flags) {
        assertThat(status).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err.lines().findFirst().orElseThrow()).contains(cause).doesNotContain("--");
        for (String flag : flags) {
            assertThat(err.lines()).anyMatch(line -> line.startsWith("  frametail ") && line.contains(flag + " "));
        }
    }
}
