package dev.frametail.logs;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Section;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The file being read, the user's options and the channels that are wanted of it. Every refusal starts with its name. */
public record Source(String name, ReadOptions options, Set<Channel> channels, long mostFrames) {
    public boolean wantsDisplayed() {
        return "displayed".equals(options.timing());
    }

    /** What the user has said of every frame, as values of the wanted channels. */
    Map<Channel, Float> statedChannels() {
        String said = options.frameGeneration();
        return said == null || !channels.contains(Channel.FRAME_GENERATION)
                ? Map.of()
                : Map.of(Channel.FRAME_GENERATION, said.equals("on") ? 1f : 0f);
    }

    Recording withStatedChannels(Recording read) {
        Recording recording = read;
        for (Map.Entry<Channel, Float> stated : statedChannels().entrySet()) {
            recording = recording.with(stated.getKey(), stated.getValue());
        }
        return recording;
    }

    /** The whole run; or each time that it was in the chosen section, as a run of its own. */
    List<Recording> wantedPartsOf(Recording run) {
        String wanted = options.section();
        if (wanted == null) {
            return List.of(run);
        }
        List<Section> sections = Section.allOf(run);
        List<Section> found = sections.stream()
                .filter(section -> section.name().equalsIgnoreCase(wanted.strip()))
                .toList();
        if (found.isEmpty()) {
            List<String> names = sections.stream()
                    .map(section -> "'" + Words.brief(section.name()) + "'")
                    .distinct()
                    .toList();
            throw invalid("has no frames in a section '" + Words.brief(wanted) + "'; "
                    + (names.isEmpty() ? "it has no marks" : "it has " + Words.some(names, 12, names.size())));
        }
        return IntStream.range(0, found.size())
                .mapToObj(i -> run.trimmed(
                                found.get(i).fromSample(), found.get(i).toSample())
                        .named(run.name() + " (" + found.get(i).name() + (found.size() > 1 ? " " + (i + 1) : "") + ")"))
                .toList();
    }

    public void requireRoomFor(long frames) {
        if (frames > mostFrames) {
            throw tooLarge("has more than " + mostFrames + " frames, the most that one log may have");
        }
    }

    /** A refusal whose remedies are its {@link BadInputException#options}. */
    public BadInputException invalid(String cause, String... remedies) {
        return refusal(BadInputException.Kind.INVALID, cause, remedies);
    }

    public BadInputException noFrames(String cause, String... remedies) {
        return refusal(BadInputException.Kind.NO_FRAMES, cause, remedies);
    }

    public BadInputException tooLarge(String cause) {
        return refusal(BadInputException.Kind.TOO_LARGE, cause);
    }

    private BadInputException refusal(BadInputException.Kind kind, String cause, String... remedies) {
        return new BadInputException(kind, Words.oneLine(name + ": " + cause), List.of(remedies));
    }
}
