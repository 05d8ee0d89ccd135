package dev.frametail.server.stream;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.frametail.run.live.Answer;
import dev.frametail.server.http.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes answers as the protocol's JSON messages. */
final class AnswerWriter {
    /** A little more than a full panel with one point of the timeline. */
    private static final int USUAL_LENGTH = 680;

    private AnswerWriter() {}

    static String text(Answer answer, StreamLimits limits, List<String> unusedChannels) {
        StringWriter text = new StringWriter(USUAL_LENGTH);
        try (JsonGenerator json = Json.MAPPER.createGenerator(text)) {
            json.writeStartObject();
            writeFields(json, answer);
            if (answer instanceof Answer.Started || answer instanceof Answer.Resumed) {
                json.writeNumberField("maxMessageBytes", limits.messageBytes());
                json.writeNumberField("maxChannels", StreamLimits.MAX_CHANNELS);
            }
            if (!unusedChannels.isEmpty() && (answer instanceof Answer.Progress || answer instanceof Answer.Result)) {
                json.writeObjectField("unusedChannels", unusedChannels);
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void writeFields(JsonGenerator json, Answer answer) throws IOException {
        if (answer instanceof Answer.Progress progress) {
            json.writeStringField("type", "stats");
            json.writeNumberField("received", progress.received());
            json.writeNumberField("durable", progress.durable());
            json.writeObjectField("stats", progress.stats());
            json.writeObjectField("missedRefreshes", progress.missedRefreshes());
            json.writeObjectField("seconds", progress.seconds());
        } else if (answer instanceof Answer.Ack ack) {
            json.writeStringField("type", "ack");
            json.writeNumberField("received", ack.received());
            json.writeNumberField("durable", ack.durable());
        } else if (answer instanceof Answer.Started started) {
            json.writeStringField("type", "started");
            json.writeObjectField("run", started.run());
            json.writeStringField("token", started.token().secret());
        } else if (answer instanceof Answer.Resumed resumed) {
            json.writeStringField("type", "resumed");
            json.writeNumberField("received", resumed.received());
            json.writeNumberField("durable", resumed.durable());
        } else if (answer instanceof Answer.Result result) {
            json.writeStringField("type", "result");
            json.writeObjectField("run", result.run());
            json.writeObjectField("stats", result.stats());
            json.writeObjectField("missedRefreshes", result.missedRefreshes());
            json.writeObjectField("seconds", result.seconds());
        } else if (answer instanceof Answer.Refused refused) {
            json.writeStringField("type", "error");
            json.writeObjectField("code", refused.refusal().code());
            json.writeStringField("message", refused.refusal().reason());
        } else {
            throw new IllegalArgumentException(answer + " is a close code, not a message");
        }
    }
}
