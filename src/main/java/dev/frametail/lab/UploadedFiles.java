package dev.frametail.lab;

import dev.frametail.intake.LogFile;
import dev.frametail.job.MemoryReservation;
import dev.frametail.job.TempFiles;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.export.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Unpacks and reads one upload, within the limits and the job's memory. */
public final class UploadedFiles {
    private final Kind kind;
    private final LabLimits limits;
    private final MemoryReservation memory;
    private final Map<Bundle.Opener, LogSize> sizes = new HashMap<>();
    private int filesUnpacked;

    public UploadedFiles(Kind kind, LabLimits limits, MemoryReservation memory) {
        this.kind = kind;
        this.limits = limits;
        this.memory = memory;
    }

    /** Each is on disk and measured, so that one which is too large is refused before anything is stored. */
    public List<LogFile> filesOf(LogFile upload, TempFiles.Folder folder) throws IOException {
        List<LogFile> files = upload.isZip() ? unpack(upload, folder) : List.of(upload);
        long bytesLeft = limits.uploadBytes();
        for (LogFile file : files) {
            SizeEstimate size = SizeEstimate.of(file.opener(), bytesLeft);
            bytesLeft -= size.bytes();
            if (bytesLeft < 0) {
                throw limits.uploadTooLarge();
            }
            sizes.put(file.opener(), size.log());
        }
        return files;
    }

    private List<LogFile> unpack(LogFile zip, TempFiles.Folder folder) throws IOException {
        LogFile.Scratch scratch = content -> {
            limits.checkFilesInZip(kind, ++filesUnpacked);
            Path file = folder.newFile();
            folder.count(Files.copy(content, file));
            return file;
        };
        // In a suite's folder a zip is a level like any other.
        String place = kind == Kind.SUITE && zip.path().contains("/") ? zip.path() + "/" : "";
        try {
            return LogFile.withInnerZips(zip.unpack(limits.uploadBytes(), scratch), limits.uploadBytes(), scratch)
                    .stream()
                    .map(file -> file.movedTo(place + file.path()).named(place + file.name()))
                    .toList();
        } catch (BadInputException e) {
            throw e.kind() == BadInputException.Kind.TOO_LARGE ? limits.uploadTooLarge() : e;
        }
    }

    /** The memory that is reserved for reading also covers the analysis that follows. */
    public List<Recording> read(LogFile log, ReadOptions options) throws IOException {
        LogSize size = sizeOf(log);
        LogSize.Columns columns = columnsOf(log);
        size.reserveToRead(columns, memory);
        try (InputStream in = log.open()) {
            return size.read(limits.fitted(log.name()), in, options, columns, limits.uploadBytes(), limits.runFrames());
        } catch (BadInputException e) {
            throw e.kind() == BadInputException.Kind.TOO_LARGE && size.rows() > limits.runFrames()
                    ? new BadInputException(e.kind(), e.getMessage() + " (max-run-frames)")
                    : e;
        }
    }

    LogSize.Columns columnsOf(LogFile log) {
        return LogSize.columnsFor(kind, List.of(sizeOf(log)), memory);
    }

    LogSize sizeOf(LogFile log) {
        return Objects.requireNonNull(sizes.get(log.opener()));
    }
}
