package dev.frametail.lab;

import dev.frametail.job.TempFiles;
import dev.frametail.logs.Logs;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.bundle.Bundle;
import dev.frametail.report.bundle.PackedStudy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An upload's files, each on disk and measured, so that one which is too large is refused before anything is stored. */
record Unpacked(List<Entry> entries, Optional<PackedStudy> study) {
    record Entry(String name, Path file, LogSize size) {}

    private record Extracted(String name, Path file) {}

    static Unpacked of(String name, Path upload, TempFiles.Folder folder, LabLimits limits, int mostFiles)
            throws IOException {
        boolean isZip;
        try (InputStream in = Files.newInputStream(upload)) {
            isZip = Logs.isZip(in.readNBytes(8));
        }
        List<Entry> entries = new ArrayList<>();
        long bytesLeft = limits.uploadBytes();
        for (Extracted one :
                isZip ? extract(name, upload, folder, limits, mostFiles) : List.of(new Extracted(name, upload))) {
            SizeEstimate size = SizeEstimate.of(one.file(), bytesLeft);
            bytesLeft -= size.bytes();
            if (bytesLeft < 0) {
                throw limits.uploadTooLarge();
            }
            entries.add(new Entry(one.name(), one.file(), size.log()));
        }
        entries.sort(NaturalOrder.by(Entry::name));
        Map<String, Bundle.Opener> files = new HashMap<>();
        entries.forEach(entry -> files.put(entry.name(), () -> Files.newInputStream(entry.file())));
        return new Unpacked(entries, PackedStudy.findIn(files));
    }

    private static List<Extracted> extract(
            String name, Path zip, TempFiles.Folder folder, LabLimits limits, int mostFiles) throws IOException {
        List<Extracted> files = new ArrayList<>();
        try (InputStream in = Files.newInputStream(zip)) {
            Logs.unpack(name, in, limits.uploadBytes(), (entryName, bytes) -> {
                if (files.size() == mostFiles) {
                    throw LabLimits.tooLarge("A zip has at most %,d files.", mostFiles);
                }
                Path file = folder.newFile();
                folder.count(Files.copy(bytes, file));
                files.add(new Extracted(entryName, file));
            });
        } catch (BadInputException e) {
            throw e.kind() == BadInputException.Kind.TOO_LARGE ? limits.uploadTooLarge() : e;
        }
        return files;
    }
}
