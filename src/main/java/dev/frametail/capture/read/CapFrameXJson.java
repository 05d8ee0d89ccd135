package dev.frametail.capture.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.frametail.capture.Capture;
import dev.frametail.capture.Condition;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CapFrameX's JSON, streamed: of all its arrays, only the few that time the frames are kept. */
final class CapFrameXJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    private static final int MOST_RUNS = 1000;
    private static final int MOST_INFO_FIELDS = 200;

    private final Source source;
    private final JsonParser json;
    private final String column;
    private final Numbers numbers;
    private final Map<String, String> info = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private long frames;

    private record Run(Track track, long notShown) {}

    private CapFrameXJson(Source source, JsonParser json) {
        this.source = source;
        this.json = json;
        numbers = new Numbers(source.options());
        column = Objects.requireNonNullElse(
                source.options().column(), source.wantsDisplayed() ? "MsBetweenDisplayChange" : "MsBetweenPresents");
    }

    static List<Capture> read(Source source, InputStream utf8) throws IOException {
        try (JsonParser json = JSON.createParser(new InputStreamReader(utf8, StandardCharsets.UTF_8))) {
            CapFrameXJson reader = new CapFrameXJson(source, json);
            try {
                reader.readRoot();
            } catch (JsonProcessingException e) {
                String cause = "the JSON is cut off or damaged at line "
                        + json.currentLocation().getLineNr();
                throw reader.runs.isEmpty() && reader.info.isEmpty() ? source.noFrames(cause) : source.invalid(cause);
            }
            return reader.captures();
        }
    }

    private void readRoot() throws IOException {
        json.nextToken();
        for (String key = nextKey(); key != null; key = nextKey()) {
            if (key.equals("info") && json.isExpectedStartObjectToken()) {
                readInfo();
            } else if (key.equals("runs") && json.isExpectedStartArrayToken()) {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    readRun();
                }
            }
            json.skipChildren();
        }
    }

    /** Moves to the value of the object's next field. Null at the object's end. */
    private @Nullable String nextKey() throws IOException {
        String name = json.nextFieldName();
        if (name == null) {
            return null;
        }
        json.nextToken();
        return Header.key(name);
    }

    private void readInfo() throws IOException {
        for (String key = nextKey(); key != null; key = nextKey()) {
            if (json.hasToken(JsonToken.VALUE_STRING) && info.size() < MOST_INFO_FIELDS) {
                info.put(key, Words.brief(json.getText()));
            }
            json.skipChildren();
        }
    }

    private void readRun() throws IOException {
        if (runs.size() == MOST_RUNS) {
            throw source.tooLarge("has more than " + MOST_RUNS + " runs");
        }
        Run run = new Run(new Track(), 0);
        if (json.isExpectedStartObjectToken()) {
            for (String key = nextKey(); key != null; key = nextKey()) {
                if (key.equals("capturedata") && json.isExpectedStartObjectToken()) {
                    run = readCaptureData();
                }
                json.skipChildren();
            }
        }
        json.skipChildren();
        runs.add(run);
    }

    private Run readCaptureData() throws IOException {
        Column intervals = new Column();
        Column clock = new Column();
        Column dropped = new Column();
        Column generated = new Column();
        for (String key = nextKey(); key != null; key = nextKey()) {
            if (key.equals(Header.key(column))) {
                intervals = readArray(false);
            } else if (key.equals("timeinseconds")) {
                clock = readArray(false);
            } else if (key.equals("dropped") && source.wantsDisplayed()) {
                dropped = readArray(false);
            } else if (key.equals("frametype")) {
                generated = readArray(true);
            }
            json.skipChildren();
        }
        frames += intervals.size();
        boolean timestamps = "timestamps".equals(source.options().values());
        Track track = new Track();
        long notShown = 0;
        for (int i = timestamps ? 1 : 0; i < intervals.size(); i++) {
            double interval = intervals.get(i) - (timestamps ? intervals.get(i - 1) : 0);
            if (source.wantsDisplayed() && (dropped.get(i) == 1 || interval == 0 || Double.isNaN(interval))) {
                notShown++;
            } else {
                track.add(interval, clock.get(i), generated.get(i) == 1, i + 1L);
            }
        }
        return new Run(track, notShown);
    }

    private Column readArray(boolean ofFrameTypes) throws IOException {
        Column values = new Column();
        if (json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                if (ofFrameTypes) {
                    values.add(
                            json.hasToken(JsonToken.VALUE_STRING) && PresentFormat.namesGeneratedFrame(json.getText())
                                    ? 1
                                    : 0);
                } else {
                    values.add(number());
                }
                json.skipChildren();
                source.requireRoomFor(frames + values.size());
            }
        }
        return values;
    }

    private double number() throws IOException {
        if (json.hasToken(JsonToken.VALUE_STRING)) {
            byte[] text = json.getText().getBytes(StandardCharsets.UTF_8);
            return numbers.parse(text, 0, text.length);
        }
        return json.hasToken(JsonToken.VALUE_NULL) ? Double.NaN : json.getValueAsDouble(Double.NaN);
    }

    private List<Capture> captures() {
        if (runs.isEmpty()) {
            throw source.noFrames("is JSON, but not a CapFrameX capture: it has no Runs");
        }
        Unit unit = Unit.named(Objects.requireNonNullElse(source.options().unit(), "ms"));
        List<Draft> drafts =
                runs.stream().map(run -> new Draft(run.track(), unit)).toList();
        long empty = drafts.stream().filter(Draft::isEmpty).count();
        if (empty == runs.size()) {
            String cause = "has no frame times under CaptureData." + Words.brief(column);
            throw source.options().column() == null && !source.wantsDisplayed()
                    ? source.noFrames(cause)
                    : source.invalid(cause + "; check --timing and --column");
        }
        List<Capture> captures = new ArrayList<>();
        for (int index = 0; index < runs.size(); index++) {
            Draft draft = drafts.get(index);
            if (!draft.isEmpty()) {
                if (empty > 0) {
                    draft.damage("Skipped " + Words.count(empty, "run") + " of this file with no frames.");
                }
                captures.add(finish(draft, index));
            }
        }
        return captures;
    }

    private Capture finish(Draft draft, int index) {
        boolean isPresented = Header.key(column).equals("msbetweenpresents");
        draft.checkAgainst(isPresented ? Clock.ofPresents(Header.ABSENT) : Clock.NONE, "frame");
        if (isPresented) {
            draft.checkForGeneratedFrames();
        }
        if (runs.get(index).notShown() > 0) {
            draft.note(
                    "Left out " + Words.count(runs.get(index).notShown(), "frame") + " that never reached the screen.");
        }
        if (source.options().process() != null) {
            draft.note("CapFrameX records one process, so --process has no effect.");
        }
        Conditions conditions = new Conditions("CapFrameX")
                .with(Condition.APPLICATION, info.get("gamename"))
                .with(Condition.APPLICATION, info.get("processname"))
                .withSystem(info);
        String name = runs.size() == 1 ? source.name() : source.name() + ", run " + (index + 1);
        return draft.finish(name, "capframex-json", Words.brief(column), info.get("processname"), conditions);
    }
}
