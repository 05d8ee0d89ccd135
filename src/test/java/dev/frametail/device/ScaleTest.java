package dev.frametail.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleTest {
    @Test
    void theScoreWeighsItsPartsAndCapsEachAtTheYardstick() {
        Performance.Parts parts = new Performance(50, 300, 20, 60).against(new Performance(100, 100, 80, 120));

        assertThat(parts).isEqualTo(new Performance.Parts(0.5, 1, 0.25, 0.5));
        assertThat(parts.score()).isEqualTo(25 + 25 + 3.125 + 6.25);
    }

    @ParameterizedTest
    @CsvSource({
        "45, 90, Flagship, High-End",
        "35, 70, High-End, Mid-Range",
        "25, 40, Mid-Range, Entry-Level",
        "15, 20, Entry-Level, Budget",
        "7.5, 5, Budget, DEAD TIER"
    })
    void aTierBeginsExactlyAtItsBound(double score, double percentile, String tier, String below) throws IOException {
        Scale scale = scaleWith("estimate.phone", "50");

        assertThat(scale.tierByEstimate(DeviceType.PHONE, score)).isEqualTo(tier);
        assertThat(scale.tierByEstimate(DeviceType.PHONE, score - 0.01)).isEqualTo(below);
        assertThat(scale.tierByPercentile(percentile)).isEqualTo(tier);
        assertThat(scale.tierByPercentile(percentile - 0.01)).isEqualTo(below);
    }

    @Test
    void aPercentileCountsThoseBelowAndHalfOfThoseEqual() throws IOException {
        Population population =
                new Population(new Cohort(Workload.STANDARD, DeviceType.PHONE), scaleWith("min-devices", "5"));
        for (double fps : new double[] {10, 20, 20, 20, 30}) {
            population.add(new Performance(1, fps, 1, 60));
        }

        assertThat(population.rank(new Performance(1, 20, 1, 60)).percentile()).isEqualTo(50);
        assertThat(population.rank(new Performance(1, 25, 1, 60)).percentile()).isEqualTo(80);
        assertThat(population.rank(new Performance(1, 5, 1, 60)).percentile()).isZero();
        assertThat(population.summary().distribution())
                .extracting(Population.Bin::devices)
                .containsExactly(1, 3, 1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "yardstick.low1-fps|0",
                "estimate.phone|NaN",
                "tier.budget|15",
                "tier.budget|40, 5",
                "estimate.watch|5"
            })
    void aBadLineIsNamed(String name, String value) {
        assertThatThrownBy(() -> scaleWith(name, value)).hasMessageContaining(name);
    }

    private static Scale scaleWith(String name, String value) throws IOException {
        Properties packaged = new Properties();
        packaged.load(ScaleTest.class.getResourceAsStream("/conf/scale.properties"));
        Map<String, String> lines = new HashMap<>();
        packaged.stringPropertyNames().forEach(key -> lines.put(key, packaged.getProperty(key)));
        lines.put(name, value);
        return Scale.parse(lines);
    }
}
