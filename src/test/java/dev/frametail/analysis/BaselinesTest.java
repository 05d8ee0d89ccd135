package dev.frametail.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselinesTest {
    @ParameterizedTest
    @CsvSource({
        "before, after",
        "Old driver, New driver",
        "baseline, candidate",
        "base, head",
        "main, pr-1234",
        "HAGS_OFF, HAGS_ON",
        "RTOff, RTOn",
        "4070 stock, 4070 OC",
        "Native, DLSS Quality",
        "without mods, with mods",
        "pre-patch, post-patch"
    })
    void theUsualBaselineComesFirstInEitherOrder(String baseline, String candidate) {
        assertThat(Baselines.first(List.of(candidate, baseline))).containsExactly(baseline, candidate);
        assertThat(Baselines.first(List.of(baseline, candidate))).containsExactly(baseline, candidate);
    }

    @Test
    void otherNamesKeepTheirOrder() {
        assertThat(Baselines.first(List.of("Harbour", "Main Street", "Old Town")))
                .containsExactly("Harbour", "Main Street", "Old Town");
        assertThat(Baselines.first(List.of("4070 stock", "4080 stock"))).containsExactly("4070 stock", "4080 stock");
        assertThat(Baselines.first(List.of("a", "b", "stock"))).containsExactly("stock", "a", "b");
    }
}
