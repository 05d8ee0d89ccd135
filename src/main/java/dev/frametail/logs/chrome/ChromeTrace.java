package dev.frametail.logs.chrome;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.frametail.logs.Conditions;
import dev.frametail.logs.JsonLogs;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.logs.trace.TraceRecording;
import dev.frametail.recording.Activity;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chrome's trace events, streamed. They come in no order, so the few that matter are kept as numbers until the end. */
public final class ChromeTrace {
    /** Starting a profiler stalls the page, so frames before a {@code console.timeStamp} of this text are left out. */
    public static final String START_STAMP = "frametail: start";

    static final String NOTHING_ANIMATED =
            "is a Chrome trace in which the page never drew two frames in a row, so nothing"
                    + " animated; record while it scrolls or animates";

    /** Over two hours at 60 Hz. With the next limit, it keeps any trace within a heap of 256 MB. */
    private static final int MOST_FRAME_EVENTS = 1_000_000;

    private static final int MOST_WORK_EVENTS = 2_500_000;

    /** Past that limit no causes are sought, but long tasks are still needed to tell a freeze from idle time. */
    private static final int MOST_FURTHER_LONG_TASKS = 200_000;

    private static final int MOST_NAMES = 20_000;

    /** About 32 MB, which is over ten minutes of a page that is always busy. */
    private static final int MOST_PROFILES_SIZE = 2_000_000;

    private final Source source;
    private final Function<String, Optional<SourceMap>> offeredMaps;
    private final SavedSourceMaps savedMaps = new SavedSourceMaps();
    private final Map<ProfileId, CpuProfile> profiles = new HashMap<>();
    private final ChromeStreams streams = new ChromeStreams();
    private final Map<ThreadId, ChromeThread> threads = new HashMap<>();
    private final Map<Long, Long> mainThreads = new HashMap<>();
    private final Map<ChromeThread.Work, ChromeThread.Work> works = new HashMap<>();
    private boolean hasEvents;
    private int frameEvents;
    private int workEvents;
    private long damagedEvents;
    private long profilesSize;
    private double startMicros = Double.NEGATIVE_INFINITY;

    private record ThreadId(long pid, long tid) {}

    private record ProfileId(long pid, String id) {}

    private ChromeTrace(Source source, Function<String, Optional<SourceMap>> offeredMaps) {
        this.source = source;
        this.offeredMaps = offeredMaps;
    }

    /** Reads the trace of a page that is still open, and so can give a source map for a script's address. */
    public static Recording read(Source source, InputStream utf8, Function<String, Optional<SourceMap>> sourceMaps)
            throws IOException {
        return new ChromeTrace(source, sourceMaps).read(utf8);
    }

    /** DevTools writes its metadata first, and with source maps that is longer than any start that is examined. */
    public static @Nullable LogReader open(LogStart start) {
        boolean isTrace = start.hasJsonKey("traceevents")
                || (start.hasJsonKey("ph") && start.hasJsonKey("pid"))
                || (start.hasJsonKey("metadata") && start.isJsonCutOff());
        return isTrace ? () -> List.of(read(start.source(), start.lines().asStream(), url -> Optional.empty())) : null;
    }

    private Recording read(InputStream utf8) throws IOException {
        TraceRecording.refuseDisplayedTiming(source);
        try (JsonParser json = JsonLogs.parser(utf8)) {
            try {
                readRoot(json);
            } catch (StreamConstraintsException e) {
                int deepest = json.streamReadConstraints().getMaxNestingDepth();
                throw source.invalid(
                        json.getParsingContext().getNestingDepth() >= deepest
                                ? "the JSON is nested more than " + deepest + " deep, as no trace is"
                                : "the JSON has a name, number or text that is too long for a trace");
            } catch (JsonProcessingException e) {
                throw source.invalid("the trace is cut off or damaged at byte "
                        + json.currentLocation().getByteOffset() + "; save it again");
            }
        }
        if (!hasEvents) {
            throw source.noFrames("is JSON, but not a Chrome trace: it has no traceEvents");
        }
        return recording(streams.chosen(source));
    }

    private void readRoot(JsonParser json) throws IOException {
        if (json.nextToken() == JsonToken.START_ARRAY) {
            readEvents(json);
        } else {
            for (String key = JsonLogs.nextKey(json); key != null; key = JsonLogs.nextKey(json)) {
                if (key.equals("traceevents") && json.isExpectedStartArrayToken()) {
                    readEvents(json);
                } else if (key.equals("metadata")) {
                    TraceEvent.readFields(json, savedMaps::readMetadata);
                }
                json.skipChildren();
            }
        }
        if (json.nextToken() != null && hasEvents) {
            throw source.invalid("goes on after its trace; give each trace as a file of its own");
        }
    }

    private void readEvents(JsonParser json) throws IOException {
        hasEvents = true;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            TraceEvent event = TraceEvent.read(json);
            streams.add(event);
            damagedEvents += ChromeFrames.isDamaged(event) ? 1 : 0;
            addWork(event);
            addProfile(event);
            if (event.name.equals("TimeStamp") && event.message.equals(START_STAMP)) {
                startMicros = event.micros;
            }
            if (ChromeFrames.takes(event) && ++frameEvents > MOST_FRAME_EVENTS) {
                throw source.tooLarge("has more than " + MOST_FRAME_EVENTS + " frame events; record a shorter trace");
            }
            if (streams.size() + threads.size() + mainThreads.size() + profiles.size() > MOST_NAMES) {
                throw source.tooLarge("has more than " + MOST_NAMES + " threads, documents and streams of frames");
            }
        }
    }

    /** A thread's name may come last, so until then any thread could be a page's main one. */
    private void addWork(TraceEvent event) {
        if (event.name.equals("thread_name") && event.givenName.equals("CrRendererMain")) {
            mainThreads.put(event.pid, event.tid);
        }
        Activity activity = ChromeThread.activityOf(event.name);
        if (activity == null
                || (workEvents > MOST_WORK_EVENTS && !(event.durationMicros >= LongTasks.SHORTEST_MICROS))
                || mainThreads.getOrDefault(event.pid, event.tid) != event.tid) {
            return;
        }
        ChromeThread.Work named = new ChromeThread.Work(activity, activity == Activity.SCRIPT ? script(event) : "");
        ChromeThread.Work work = works.computeIfAbsent(
                works.size() < MOST_NAMES || works.containsKey(named) ? named : new ChromeThread.Work(activity, ""),
                absent -> absent);
        ChromeThread thread = threads.computeIfAbsent(new ThreadId(event.pid, event.tid), id -> new ChromeThread());
        workEvents += thread.add(event, work) ? 1 : 0;
        if (workEvents > MOST_WORK_EVENTS + MOST_FURTHER_LONG_TASKS) {
            throw source.tooLarge("has more than " + MOST_WORK_EVENTS + " tasks; record a shorter trace");
        }
    }

    private static String script(TraceEvent event) {
        String url = event.name.startsWith("XHR") ? "" : event.document.url;
        return PageFunction.at(event.function, url, event.line - 1, TraceEvent.ABSENT)
                .text();
    }

    private void addProfile(TraceEvent event) {
        if (!event.name.startsWith("Profile") || profilesSize > MOST_PROFILES_SIZE) {
            return;
        }
        CpuProfile profile = profiles.computeIfAbsent(new ProfileId(event.pid, event.id), id -> new CpuProfile());
        profilesSize -= profile.size();
        if (event.name.equals("Profile")) {
            profile.begin(event);
        } else if (event.name.equals("ProfileChunk") && event.chunk != null) {
            profile.add(event.micros, event.chunk);
        }
        profilesSize += profile.size();
    }

    /** A page can start a profiler of its own, which samples far less often. */
    private @Nullable Culprits culprits(ThreadId main, ChromeFrames.Intervals intervals) {
        return profiles.entrySet().stream()
                .filter(each -> profilesSize <= MOST_PROFILES_SIZE
                        && each.getKey().pid() == main.pid()
                        && each.getValue().covers(main.tid()))
                .map(Map.Entry::getValue)
                .max(Comparator.comparingLong(CpuProfile::size))
                .map(profile -> new Culprits(
                        profile, intervals, url -> savedMaps.of(url).or(() -> offeredMaps.apply(url))))
                .orElse(null);
    }

    private Recording recording(ChromeStreams.Id stream) {
        if (!streams.frames(stream).hasIds()) {
            throw source.noFrames(
                    "is a trace of a Chrome too old to number its frames (no frameSeqId), so dropped frames"
                            + " cannot be told from idle time; record it with a current Chrome");
        }
        ThreadId mainId = new ThreadId(stream.pid(), mainThreads.getOrDefault(stream.pid(), TraceEvent.ABSENT));
        ChromeThread main = threads.getOrDefault(mainId, new ChromeThread());
        ChromeFrames.Intervals intervals = streams.frames(stream).intervals(main.longTasks(), startMicros);
        if (intervals.frames().isEmpty()) {
            List<Choice> rivals = streams.rivalsOf(stream);
            throw rivals.isEmpty()
                    ? source.noFrames(NOTHING_ANIMATED)
                    : source.noFrames(NOTHING_ANIMATED + ", or choose another of its pages", "process")
                            .offering(rivals);
        }
        source.requireRoomFor(intervals.frames().size());
        TraceRecording recording = new TraceRecording(source, intervals.frames(), Channel.DROPPED_FRAMES);
        recording.note(String.format(
                Locale.ROOT,
                "Chrome dropped %,d of %,d frames, wholly or in part.",
                intervals.dropped(),
                intervals.dropped() + intervals.shown()));
        if (intervals.idleGaps() > 0) {
            recording.note(TraceRecording.idleGaps(intervals.idleGaps()));
        }
        if (workEvents > MOST_WORK_EVENTS) {
            recording.note("The trace has too many tasks to look for causes; record a shorter one.");
        } else if (source.channels().contains(Channel.ACTIVITY)) {
            Culprits culprits = culprits(mainId, intervals);
            main.explain(intervals, culprits);
            if (culprits == null && !profiles.isEmpty()) {
                recording.note(
                        "The trace's CPU profile is too long, damaged or of another thread, so the functions named"
                                + " are those that the browser called.");
            }
        }
        if (damagedEvents > 0) {
            recording.warn(new Warning(
                    Warning.Code.DAMAGED,
                    "Skipped " + Words.count(damagedEvents, "frame event")
                            + " without a time or an id, so frames may be missing."));
        }
        if (source.options().process() == null) {
            streams.doubtAbout(stream).ifPresent(recording::warn);
        }
        Conditions conditions = new Conditions("Chrome trace")
                .with(Condition.APPLICATION, streams.address(stream).orElse(null));
        return recording.finish("chrome", "BeginFrame", Unit.US, streams.name(stream), conditions);
    }
}
