package dev.frametail.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Windows 10 and later. */
final class Windows implements Platform {
    private static final Set<String> CLOSED_PIPE = Set.of("The pipe is being closed", "The pipe has been ended");

    @Override
    public Path executable(Path folder, String name) {
        return folder.resolve(name + ".exe");
    }

    @Override
    public void restrictToOwner(Path path) throws IOException {
        AclEntry.Builder entry = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(currentUser(path))
                .setPermissions(AclEntryPermission.values());
        if (Files.isDirectory(path)) {
            entry.setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
        }
        Files.getFileAttributeView(path, AclFileAttributeView.class).setAcl(List.of(entry.build()));
    }

    /** Not the file's owner: in an administrator's terminal that is the group Administrators, which PostgreSQL leaves. */
    private static UserPrincipal currentUser(Path path) throws IOException {
        String domain = System.getenv("USERDOMAIN");
        String name = (domain == null ? "" : domain + "\\") + System.getProperty("user.name");
        return path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(name);
    }

    @Override
    public void syncFolder(Path folder) {
        // Java cannot open a folder here. NTFS keeps changes of names in its journal.
    }

    /**
     * Java gives a sharing violation no class or code of its own, and its message is in the user's language. A missing
     * file and a lack of rights, the other common causes, have subclasses.
     */
    @Override
    public boolean isHeldByAnotherProgram(IOException failure) {
        return failure.getClass() == FileSystemException.class;
    }

    @Override
    public boolean isClosedPipe(IOException failure) {
        return CLOSED_PIPE.contains(String.valueOf(failure.getMessage()));
    }

    @Override
    public String unspellableNameAdvice() {
        return "Windows gives Java only the letters of the system's code page; rename it, or name the folder that holds it";
    }

    /** A console has a code page. Files and pipes get UTF-8, as on every other system. */
    @Override
    public Charset charsetOf(String stream) {
        return codePageOf(stream)
                .filter(Charset::isSupported)
                .map(Charset::forName)
                .orElse(UTF_8);
    }

    /** Empty unless the stream goes to a console. */
    private static Optional<String> codePageOf(String stream) {
        // Java 17 and 18 set the first property, for a console only. Later ones always set the second: to the
        // console's code page, or else to a copy of native.encoding.
        String name = System.getProperty("sun." + stream + ".encoding", System.getProperty(stream + ".encoding"));
        return Optional.ofNullable(name).filter(any -> !any.equals(System.getProperty("native.encoding")));
    }

    /**
     * Picocli does not know Windows Terminal, and under Git Bash it takes even a file for a terminal. The older console
     * window obeys escape codes only after a call that Java cannot make.
     */
    @Override
    public Optional<Boolean> obeysAnsi() {
        if (codePageOf("stdout").isEmpty() || codePageOf("stderr").isEmpty()) {
            return Optional.of(false);
        }
        return System.getenv("WT_SESSION") != null && System.getenv("NO_COLOR") == null
                ? Optional.of(true)
                : Optional.empty();
    }

    @Override
    public List<String> browserCommand(String address) {
        return List.of("rundll32", "url.dll,FileProtocolHandler", address);
    }

    @Override
    public List<Path> chromiumPlaces() {
        return Stream.of("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
                .flatMap(program -> Stream.of("ProgramFiles", "ProgramFiles(x86)", "LocalAppData")
                        .flatMap(variable -> Stream.ofNullable(System.getenv(variable)))
                        .map(folder -> Path.of(folder, program)))
                .toList();
    }

    @Override
    public boolean isRoot() {
        return false;
    }

    /** Ctrl-C reaches no program that has a window of its own. One is left running if this process is killed. */
    @Override
    public List<String> asCompanion(List<String> command) {
        return command;
    }

    @Override
    public List<Path> postgresHomes() {
        String programs = System.getenv("ProgramFiles");
        return programs == null ? List.of() : Folders.children(Path.of(programs, "PostgreSQL"), "");
    }

    /** Windows on Arm emulates this one. */
    @Override
    public String postgresBuild() {
        return "windows-x86_64";
    }

    @Override
    public PostgresLauncher postgresLauncher(Path binaries, Path data) {
        return new WindowsPostgresLauncher(this, binaries);
    }

    /** The bundled build needs the Visual C++ runtime, which Windows may lack and Java brings along. */
    @Override
    public ExternalCommand postgresProgram(Path executable) {
        return ExternalCommand.of(executable).alsoSearching(Path.of(System.getProperty("java.home"), "bin"));
    }

    /** Java cannot read another process's arguments here. A process that reuses a pid started after the pid file's time. */
    @Override
    public boolean isPostgresServer(ProcessHandle process, Path pgData, Instant started) {
        ProcessHandle.Info info = process.info();
        Instant latest = started.plusSeconds(2);
        return info.command()
                        .filter(program -> program.matches("(?is).*\\\\postgres\\.exe"))
                        .isPresent()
                && info.startInstant().filter(latest::isAfter).isPresent();
    }
}
