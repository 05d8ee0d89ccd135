package dev.frametail.report.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EntryNamesTest {
    @Test
    void aNameStaysInItsFolderAndUnpacksOnAnySystem() {
        EntryNames names = new EntryNames("logs/");

        assertThat(List.of(
                        "../../up.csv",
                        "C:\\runs\\a:b?.csv.gz",
                        "..",
                        ".hidden.csv",
                        "NUL.txt",
                        "Größe 1.csv",
                        "x".repeat(300) + ".json"))
                .map(names::claim)
                .containsExactly(
                        "logs/up.csv",
                        "logs/a_b_.csv.gz",
                        "logs/log",
                        "logs/hidden.csv",
                        "logs/log-NUL.txt",
                        "logs/Größe 1.csv",
                        "logs/" + "x".repeat(56) + ".json");
    }

    @Test
    void namesNeverCollideWhateverTheirCase() {
        EntryNames names = new EntryNames("");

        assertThat(List.of("a/run.csv", "b/RUN.csv", "run-2.csv"))
                .map(names::claim)
                .containsExactly("run.csv", "RUN-2.csv", "run-2-2.csv");
    }
}
