package dev.frametail.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportJsonTest {
    @Test
    void aPlanIsReadAsItWasWritten() throws IOException {
        StudyPlan.Run run = new StudyPlan.Run(
                "a.csv",
                2,
                new ReadOptions("game.exe", "displayed", "3", "us", "timestamps", "comma", "on", null),
                new Scene(1, 9.5),
                true,
                Map.of("os", "Linux"));
        StudyPlan plan = new StudyPlan(
                "Drivers",
                new Method(0, 4, 60.0, 1, Low.TIME_WEIGHTED),
                Map.of("gpu", "A"),
                List.of(new StudyPlan.Group(
                        "new", Map.of("driver", "2"), List.of(run), "Doom", Map.of("resolution", "4K"))));

        assertThat(ReportJson.readPlan(ReportJson.MAPPER.writeValueAsBytes(plan)))
                .isEqualTo(plan);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'groups': [{'runs': [{'file': 'a'}]}]}",
                "{'later': [1], 'method': {'low': ''}, 'conditions': {'gpu': '', 'os': null}, 'groups': [{'scene': '', 'runs': [{'file': 'a', 'scene': {}, 'read': {'unit': ''}}]}]}",
                "{'title': null, 'method': null, 'conditions': null, 'groups': [{'name': null, 'runs': [{'file': 'a', 'index': null, 'validation': null, 'scene': {'startSeconds': null}, 'read': null}]}]}"
            })
    void whatIsAbsentNullOrEmptyTakesItsDefault(String json) {
        StudyPlan.Run run = new StudyPlan.Run("a", 0, ReadOptions.AUTOMATIC, Scene.WHOLE, false, Map.of());

        assertThat(read(json)).isEqualTo(StudyPlan.of(List.of(new StudyPlan.Group("", Map.of(), List.of(run)))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {} {}                                                      | not valid JSON
            null                                                       | must be a JSON object
            {'title': 1}                                               | 'title' must be text
            {'conditions': {'gpu': true}}                              | 'conditions.gpu' must be text
            {'method': []}                                             | 'method' must be a JSON object
            {'method': {'skipSeconds': '2'}}                           | 'method.skipSeconds' must be a number
            {'method': {'skipSeconds': -1}}                            | at least 0
            {'groups': {}}                                             | 'groups' must be a list
            {'groups': 'a'}                                            | 'groups' must be a list
            {'groups': [null]}                                         | 'groups[0]'
            {'groups': [{'runs': [{}]}]}                               | needs a 'file'
            {'groups': [{'runs': [{'file': 'a', 'index': 1.5}]}]}      | 'groups[0].runs[0].index' must be a whole number
            {'groups': [{'runs': [{'index': 99999999999}]}]}           | 'groups[0].runs[0].index'
            {'groups': [{'runs': [{'validation': 1}]}]}                | true or false
            {'groups': [{'runs': [{'scene': {'endSeconds': -1}}]}]}    | must be after scene-start
            {'groups': [{'runs': [{'file': 'a', 'read': {'unit': 'h'}}]}]} | unit must be one of
            """)
    void aWrongFieldIsNamed(String json, String message) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static StudyPlan read(String json) {
        return ReportJson.readPlan(json.replace('\'', '"').getBytes(UTF_8));
    }
}
