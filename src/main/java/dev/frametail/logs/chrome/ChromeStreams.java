package dev.frametail.logs.chrome;

import dev.frametail.logs.Source;
import dev.frametail.logs.Words;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Warning;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The streams of frames in a Chrome trace, and which is the page's. The busiest is often the browser's own toolbar. */
final class ChromeStreams {
    private static final int MOST_LISTED = 5;

    /** An iframe that draws less is no animation that the user could have meant. */
    private static final int FEWEST_RIVAL_DRAWS = 30;

    private final Map<Id, ChromeFrames> streams = new LinkedHashMap<>();
    private final Map<Id, String> documentsByStream = new HashMap<>();
    private final Map<Long, String> addresses = new HashMap<>();
    private final Set<String> pageDocuments = new HashSet<>();
    private final Set<Long> pagePids = new HashSet<>();
    private final Set<Long> browserPids = new HashSet<>();

    record Id(long pid, long layerTreeId) {}

    /** From the least likely to be what the user recorded. */
    private enum Owner {
        BROWSER,
        UNKNOWN,
        PROCESS_OF_PAGE,
        PAGE
    }

    void add(TraceEvent event) {
        Id id = new Id(event.pid, event.layerTreeId);
        switch (event.name) {
            case "TracingStartedInBrowser" -> {
                browserPids.add(event.pid);
                event.documents.forEach(this::add);
            }
            case "FrameCommittedInBrowser" -> add(event.document);
            case "SetLayerTreeId" -> documentsByStream.merge(id, event.document.id, this::preferringPage);
            default -> {
                if (ChromeFrames.takes(event)) {
                    streams.computeIfAbsent(id, absent -> new ChromeFrames()).add(event);
                }
            }
        }
    }

    private String preferringPage(String known, String other) {
        return pageDocuments.contains(other) ? other : known;
    }

    private void add(TraceEvent.Document document) {
        boolean isInterface = document.url.startsWith("chrome://") && document.url.contains(".top-chrome");
        if (isInterface) {
            browserPids.add(document.pid);
        } else if (document.isPage) {
            pageDocuments.add(document.id);
            pagePids.add(document.pid);
        }
        if (!document.url.isEmpty() && (document.isPage || !addresses.containsKey(document.pid))) {
            addresses.put(document.pid, document.address());
        }
    }

    /** How many streams, documents and processes are known. */
    int size() {
        return streams.size()
                + documentsByStream.size()
                + addresses.size()
                + pageDocuments.size()
                + pagePids.size()
                + browserPids.size();
    }

    ChromeFrames frames(Id id) {
        return streams.getOrDefault(id, new ChromeFrames());
    }

    Optional<String> address(Id id) {
        return Optional.ofNullable(addresses.get(id.pid()));
    }

    String name(Id id) {
        return id.pid() + "/" + id.layerTreeId()
                + (owner(id) == Owner.BROWSER
                        ? " (the browser's interface)"
                        : address(id).map(address -> " (" + address + ")").orElse(""));
    }

    Id chosen(Source source) {
        List<Id> drawing = likeliestFirst();
        if (drawing.isEmpty()) {
            throw source.noFrames("is a trace without Chrome's frames; record while the page animates, in DevTools'"
                    + " Performance panel or with the category disabled-by-default-devtools.timeline.frame");
        }
        String process = source.options().process();
        if (process != null) {
            return drawing.stream()
                    .filter(id -> matches(id, process))
                    .findFirst()
                    .orElseThrow(() -> source.invalid("has no frames of '" + Words.brief(process) + "'", "process")
                            .offering(choices(drawing)));
        }
        if (owner(drawing.get(0)) == Owner.BROWSER && !pagePids.isEmpty()) {
            throw source.noFrames(ChromeTrace.NOTHING_ANIMATED);
        }
        return drawing.get(0);
    }

    /** The other pages and iframes that animate, to choose from. Empty if there are none. */
    List<Choice> rivalsOf(Id chosen) {
        return choices(likeliestFirst().stream()
                .filter(id -> !id.equals(chosen)
                        && owner(id) != Owner.BROWSER
                        && frames(id).draws() >= FEWEST_RIVAL_DRAWS)
                .toList());
    }

    Optional<Warning> doubtAbout(Id chosen) {
        boolean isPage = owner(chosen).compareTo(Owner.PROCESS_OF_PAGE) >= 0;
        List<Choice> rivals = rivalsOf(chosen);
        if (isPage && rivals.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Warning(
                Warning.Code.SEVERAL_STREAMS,
                "Read " + name(chosen) + (isPage ? "." : ", the busiest stream, which may not be the page's."),
                rivals));
    }

    private boolean matches(Id id, String process) {
        return process.matches("[0-9/]+")
                ? process.equals(String.valueOf(id.pid())) || process.equals(id.pid() + "/" + id.layerTreeId())
                : address(id).filter(address -> address.contains(process)).isPresent();
    }

    private List<Id> likeliestFirst() {
        return streams.keySet().stream()
                .filter(id -> frames(id).draws() > 0)
                .sorted(Comparator.comparing(this::owner)
                        .thenComparingInt(id -> frames(id).draws())
                        .reversed())
                .toList();
    }

    private Owner owner(Id id) {
        if (pageDocuments.contains(documentsByStream.get(id))) {
            return Owner.PAGE;
        }
        if (browserPids.contains(id.pid())) {
            return Owner.BROWSER;
        }
        return pagePids.contains(id.pid()) ? Owner.PROCESS_OF_PAGE : Owner.UNKNOWN;
    }

    private List<Choice> choices(List<Id> ids) {
        return ids.stream()
                .limit(MOST_LISTED)
                .map(id -> Choice.of(
                        name(id) + " with " + Words.count(frames(id).draws(), "frame"),
                        "process",
                        id.pid() + "/" + id.layerTreeId()))
                .toList();
    }
}
