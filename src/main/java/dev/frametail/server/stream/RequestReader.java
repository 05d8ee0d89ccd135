package dev.frametail.server.stream;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Rows;
import dev.frametail.run.Refusal;
import dev.frametail.run.RunOptions;
import dev.frametail.run.Token;
import dev.frametail.run.live.Request;
import dev.frametail.run.live.StatsRate;
import dev.frametail.server.http.Json;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import io.vertx.core.buffer.Buffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a client's messages. What is wrong with one is thrown as a {@link Refusal}; unknown fields are ignored. */
final class RequestReader {
    private static final double LARGEST_EXACT_DOUBLE = 0x1p53;

    private static final int MOST_UNUSED_KEYS = 8;
    private static final int LONGEST_UNUSED_KEY = 80;

    private final StreamLimits limits;
    private final Set<Channel> timers = new HashSet<>();
    private volatile List<String> unusedKeys = List.of();

    RequestReader(StreamLimits limits) {
        this.limits = limits;
    }

    /** The first few keys of channels that this socket's batches had in vain. */
    List<String> unusedKeys() {
        return unusedKeys;
    }

    Request binary(Buffer message) {
        if (message.length() == 0 || message.length() % Double.BYTES != 0) {
            throw bad("A binary batch is little-endian float64s: the offset, then the intervals.");
        }
        long[] intervalsNanos = new long[message.length() / Double.BYTES - 1];
        for (int i = 0; i < intervalsNanos.length; i++) {
            intervalsNanos[i] = Nanos.fromMs(message.getDoubleLE((i + 1) * Double.BYTES));
        }
        return new Request.Batch(whole("offset", message.getDoubleLE(0)), new Rows(intervalsNanos, Map.of()));
    }

    Request text(String text) {
        JsonNode message;
        try {
            message = Json.MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw bad("The message is not JSON.");
        }
        return switch (message.path("type").asText()) {
            case "batch" -> batch(message);
            case "mark" -> mark(message, "name", null);
            case "longFrame" ->
                mark(
                        message,
                        "script",
                        Optional.ofNullable(number(message, "durationMs", 3_600_000))
                                .orElseThrow(() -> bad("'durationMs' is missing.")));
            case "start" -> start(message);
            case "resume" -> resume(message);
            case "finish" -> new Request.Finish(message.hasNonNull("offset") ? whole(message, "offset") : 0);
            default ->
                throw bad("A message is an object whose 'type' is start, batch, mark, longFrame, resume or finish.");
        };
    }

    private Request batch(JsonNode message) {
        long offset = whole(message, "offset");
        long[] intervalsNanos = intervals(message.path("intervalsMs"));
        Map<Channel, float[]> channels =
                message.hasNonNull("channels") ? channels(message.get("channels"), intervalsNanos.length) : Map.of();
        return new Request.Batch(offset, new Rows(intervalsNanos, channels));
    }

    /** An unknown key is only noted, so that a later release's client can stream to this server. */
    private Map<Channel, float[]> channels(JsonNode given, int frames) {
        if (!given.isObject() || given.size() > StreamLimits.MAX_CHANNELS) {
            throw bad("'channels' must be an object of at most " + StreamLimits.MAX_CHANNELS + " channels.");
        }
        Map<Channel, float[]> channels = new TreeMap<>();
        given.forEachEntry((key, column) -> {
            Optional<Channel> known = Channel.withKey(key).filter(channel -> channel.fitsBeside(timers));
            if (!isNumbers(column) || column.size() != frames) {
                throw bad((known.isPresent() ? "'" + key + "'" : "A channel")
                        + " must be an array of numbers, as long as 'intervalsMs'.");
            }
            if (known.isEmpty()) {
                noteUnused(key.substring(0, Math.min(key.length(), LONGEST_UNUSED_KEY)));
            }
            known.filter(Channel::isTimer).ifPresent(timers::add);
            known.ifPresent(channel -> {
                float[] values = new float[frames];
                boolean hasValue = false;
                for (int row = 0; row < frames; row++) {
                    values[row] = channel.cleaned(column.get(row).asDouble(Double.NaN));
                    hasValue |= !Float.isNaN(values[row]);
                }
                if (hasValue) {
                    channels.put(channel, values);
                }
            });
        });
        return channels;
    }

    private void noteUnused(String key) {
        List<String> known = unusedKeys;
        if (known.size() < MOST_UNUSED_KEYS && !known.contains(key)) {
            unusedKeys = Stream.concat(known.stream(), Stream.of(key.replaceAll("\\p{Cs}", "?")))
                    .distinct()
                    .toList();
        }
    }

    private static boolean isNumbers(JsonNode given) {
        return given.isArray() && given.valueStream().allMatch(value -> value.isNumber() || value.isNull());
    }

    private Request start(JsonNode message) {
        Rules rules = Rules.named(
                        message.hasNonNull("rules") ? message.get("rules").asText() : "live")
                .orElseThrow(() -> bad("'rules' must be live or capture."));
        String label = message.hasNonNull("label")
                ? storable("'label'", string("'label'", message.get("label")), limits.labelChars(), "max-label-chars")
                : null;
        RunOptions options = new RunOptions(
                label,
                message.hasNonNull("tags") ? tags(message.get("tags")) : Map.of(),
                rules,
                number(message, "refreshHz", 10_000),
                number(message, "clockStepMs", 1000));
        return new Request.Start(
                options,
                isOn(message, "store"),
                statsRate(message),
                message.hasNonNull("key") ? new Token(string("'key'", message.get("key"))) : null,
                message.hasNonNull("project") ? string("'project'", message.get("project")) : null);
    }

    private static StatsRate statsRate(JsonNode message) {
        long everyMillis = message.hasNonNull("statsEveryMs") ? whole(message, "statsEveryMs") : 0;
        return isOn(message, "stats") ? new StatsRate(everyMillis) : StatsRate.NEVER;
    }

    private static boolean isOn(JsonNode message, String field) {
        if (message.hasNonNull(field) && !message.get(field).isBoolean()) {
            throw bad("'" + field + "' must be true or false.");
        }
        return message.path(field).asBoolean(true);
    }

    private static Request mark(JsonNode message, String field, @Nullable Double durationMs) {
        String what = "'" + field + "'";
        return new Request.AddMark(new Mark(
                (int) Math.min(whole(message, "offset"), Integer.MAX_VALUE),
                storable(what, string(what, message.path(field)), Mark.LONGEST_TEXT, "a fixed limit"),
                durationMs));
    }

    private static Request resume(JsonNode message) {
        return new Request.Resume(
                string("'run'", message.path("run")),
                new Token(string("'token'", message.path("token"))),
                message.hasNonNull("fromSecond")
                        ? Integer.valueOf((int) Math.min(whole(message, "fromSecond"), Integer.MAX_VALUE))
                        : null,
                statsRate(message));
    }

    private Map<String, String> tags(JsonNode given) {
        if (!given.isObject()) {
            throw bad("'tags' must be an object of text values.");
        }
        if (given.size() > limits.tags()) {
            throw new Refusal(Refusal.Code.TOO_LARGE, "A run has at most " + limits.tags() + " tags (max-tags).");
        }
        Map<String, String> tags = new TreeMap<>();
        given.forEachEntry((name, value) -> tags.put(
                storable("A tag's name", name, limits.tagChars(), "max-tag-chars"),
                storable("A tag's value", string("A tag's value", value), limits.tagChars(), "max-tag-chars")));
        return tags;
    }

    /** JSON has no NaN, and JavaScript writes it as null: a rejected interval, not a bad message. */
    private static long[] intervals(JsonNode given) {
        if (!isNumbers(given)) {
            throw bad("'intervalsMs' must be an array of numbers.");
        }
        return given.valueStream().mapToLong(ms -> Nanos.fromMs(ms.asDouble())).toArray();
    }

    private static String string(String what, JsonNode value) {
        if (!value.isTextual()) {
            throw bad(what + " must be text.");
        }
        return value.asText();
    }

    /** PostgreSQL takes neither NUL nor half a surrogate pair, and one such text would fail a whole group commit. */
    private static String storable(String what, String text, int maxChars, String setting) {
        if (text.codePointCount(0, text.length()) > maxChars) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE, what + " has at most " + maxChars + " characters (" + setting + ").");
        }
        if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            throw bad(what + " holds a NUL or half a surrogate pair.");
        }
        return text;
    }

    private static @Nullable Double number(JsonNode message, String field, int most) {
        if (!message.hasNonNull(field)) {
            return null;
        }
        double value = message.get(field).doubleValue();
        if (value <= 0 || value > most) {
            throw bad("'" + field + "' must be a number above 0 and at most " + most + ".");
        }
        return value;
    }

    private static long whole(JsonNode message, String field) {
        return whole(field, message.path(field).isNumber() ? message.get(field).doubleValue() : Double.NaN);
    }

    private static long whole(String field, double value) {
        if (!(value >= 0 && value <= LARGEST_EXACT_DOUBLE && value == Math.rint(value))) {
            throw bad("'" + field + "' must be a whole number, 0 or more.");
        }
        return (long) value;
    }

    private static Refusal bad(String message) {
        return new Refusal(Refusal.Code.BAD_MESSAGE, message);
    }
}
