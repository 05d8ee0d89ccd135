package dev.frametail.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that is a file system of its own where one can be mounted, so that it can really be filled. */
final class Disk implements AutoCloseable {
    private static final long ROOMY_BYTES = 1L << 30;
    private static final long SLACK_BYTES = 1L << 20;

    private final Path folder;
    private final boolean mounted;
    private final Thread unmountOnExit = new Thread(this::unmount);

    Disk(Path folder) {
        this.folder = folder;
        mounted = Shell.succeeds("mount", "-t", "tmpfs", "-o", "mode=755,size=" + ROOMY_BYTES, "tmpfs", folder);
        Runtime.getRuntime().addShutdownHook(unmountOnExit);
    }

    Path folder() {
        return folder;
    }

    boolean canFill() {
        return mounted;
    }

    /** Shrinks the file system to little more than it holds, and takes the rest. */
    void fill() throws IOException {
        FileStore store = Files.getFileStore(folder);
        long slackBytes = SLACK_BYTES;
        while (!resize(store.getTotalSpace() - store.getUnallocatedSpace() + slackBytes)) {
            slackBytes *= 2;
            assertThat(slackBytes).as("room left by a remount").isLessThan(ROOMY_BYTES);
        }
        try (OutputStream ballast = Files.newOutputStream(folder.resolve("ballast"))) {
            while (true) {
                ballast.write(new byte[4096]);
            }
        } catch (IOException full) {
            // Its text depends on the locale. The faults that fill the disk wait to see a commit fail.
        }
    }

    void free() throws IOException {
        assertThat(resize(ROOMY_BYTES)).as("remounted").isTrue();
        Files.deleteIfExists(folder.resolve("ballast"));
    }

    @Override
    public void close() {
        unmount();
        Runtime.getRuntime().removeShutdownHook(unmountOnExit);
    }

    private boolean resize(long bytes) {
        return Shell.succeeds("mount", "-o", "remount,size=" + bytes, folder);
    }

    private void unmount() {
        if (mounted) {
            assertThat(Shell.succeeds("umount", "--lazy", folder))
                    .as("unmounted %s", folder)
                    .isTrue();
        }
    }
}
