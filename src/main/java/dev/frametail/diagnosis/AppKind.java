package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import java.util.Set;

/** What drew a run's frames, which decides the advice. Channels tell it, since a streamed run has no format. */
public enum AppKind {
    /** A PC's game, or anything that is not known to be one of the others. */
    GAME,
    PAGE,
    ANDROID_APP,
    /** Of which only the times on screen are known. */
    ANDROID_LAYER;

    static AppKind of(Set<Channel> channels) {
        if (channels.contains(Channel.DROPPED_FRAMES)) {
            return PAGE;
        }
        if (channels.contains(Channel.JANKY_FRAMES)) {
            return ANDROID_APP;
        }
        return channels.equals(Set.of(Channel.REFRESH_PERIOD)) ? ANDROID_LAYER : GAME;
    }
}
