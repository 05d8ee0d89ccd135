package dev.frametail.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadStreamTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"frames": 2, "low": {"fps": 59.5}}                        | true
            {"frames": 2, "low": {"fps": 59.5, "more": 1}, "new": []}  | true
            {"frames": 2, "low": {"fps": 59.50000000001}}              | false
            {"low": {"fps": 59.5}}                                     | false
            {"frames": 2, "low": null}                                 | false
            """)
    void aResultIsExactIfEveryKnownFieldIs(String answer, boolean isExact) {
        JsonObject expected = JsonObject.of("frames", 2, "low", JsonObject.of("fps", 59.5));

        assertThat(LoadStream.holds(new JsonObject(answer), expected)).isEqualTo(isExact);
    }
}
