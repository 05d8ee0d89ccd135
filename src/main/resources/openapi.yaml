openapi: 3.1.0
info:
  title: Frametail
  version: "1"
  description: >-
    Exact tail statistics of frame times. A visitor's run or study is read by its id, and changed or deleted by its token.
    A project's needs a key or a session, and answers 404 without. A route that adds or lists works in the caller's project,
    or in the one that the parameter project names. A share link's id stands for a thing's own in every route that reads.
    Later releases may add fields, and keep the ones described here.
paths:
  /api/v1/stream:
    get:
      operationId: stream
      summary: Stream one run over a WebSocket
      description: The server's messages follow the schema StreamAnswer. docs/protocol.md describes the exchange.
      responses:
        "101": { description: The connection is now a WebSocket. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getRun
      summary: A run's conditions, figures and timeline
      responses:
        "200":
          description: The run as it stands.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Run" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: relabelRun
      summary: Set some of a run's labels, which are its tags
      security:
        - token: []
        - key: []
        - session: []
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [labels], properties: { labels: { type: object, description: "A null or empty value removes its label.", additionalProperties: { type: [string, "null"] } } } }
      responses:
        "200":
          description: All that it now has.
          content:
            application/json:
              schema: { type: object, required: [labels], properties: { labels: { $ref: "#/components/schemas/Conditions" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteRun
      summary: Delete a run and its intervals
      security:
        - token: []
        - key: []
        - session: []
        - operator: []
      responses:
        "204": { description: The run is gone. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/intervals.csv:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getIntervals
      summary: Every sample of a run
      responses:
        "200":
          description: The header line intervalMs, then one sample a line.
          content:
            text/csv:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/recording.json:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getRecording
      summary: All that is stored of a run
      responses:
        "200":
          description: Every row, with channels, sensors, marks and warnings, in the recording file of docs/log-formats.md.
          content:
            application/json:
              schema:
                type: object
                required: [frametailRecording, run, sensors, columns, rows]
                properties:
                  frametailRecording: { const: 1 }
                  run: { description: "Its format, rules, reading, conditions, warnings and marks." }
                  system: { $ref: "#/components/schemas/SystemEvidence" }
                  sensors: { description: "A list, of which each has a channel, a source and readings." }
                  columns: { type: array, items: { type: string } }
                  rows: { description: "A list for each row, with a number or null for each column." }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/system:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: putSystemEvidence
      summary: Add what the operating system did to a streamed run
      description: Before the run is finished. A repeat changes nothing.
      security:
        - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SystemEvidence" }
      responses:
        "204": { description: It is stored. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/captures:
    post:
      operationId: importCapture
      summary: Import a log, or a zip of logs
      description: Each run in it also becomes a finished run. If any file with frames cannot be read, nothing is stored.
      parameters:
        - { name: name, in: query, description: The file's name., schema: { type: string } }
        - { name: process, in: query, description: The process or swap chain to read., schema: { type: string } }
        - { name: timing, in: query, schema: { type: string, enum: [presented, displayed] } }
        - { name: column, in: query, description: A name or a number from 1., schema: { type: string } }
        - { name: unit, in: query, schema: { type: string, enum: [s, ms, us, ns, fps] } }
        - { name: values, in: query, schema: { type: string, enum: [intervals, timestamps] } }
        - { name: decimal, in: query, schema: { type: string, enum: [point, comma] } }
        - { name: frameGeneration, in: query, description: By default it is judged from the log., schema: { type: string, enum: ["on", "off"] } }
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "201":
          description: The runs, judged by the default method.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Imported" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies:
    post:
      operationId: createStudy
      summary: Make a study from a plan
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Plan" }
      responses:
        "201":
          description: The study, with its token.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Study" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/baseline:
    get:
      operationId: getBaseline
      summary: Which of some groups is the baseline, by their names
      description: Such as before beside after, or stock beside anything. If the names do not tell, it is the first.
      parameters:
        - { name: name, in: query, required: true, description: Once for each group., schema: { type: array, maxItems: 40, items: { type: string } } }
      responses:
        "200":
          description: One of the names.
          content:
            application/json:
              schema: { type: object, required: [baseline], properties: { baseline: { type: string } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/example:
    post:
      operationId: createExampleStudy
      summary: Make a study of synthetic runs
      parameters:
        - name: kind
          in: query
          description: Two groups to compare, or one log to diagnose.
          schema: { type: string, enum: [comparison, diagnosis], default: comparison }
      responses:
        "201":
          description: The study, with its token.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Study" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getStudy
      summary: A study's plan, findings and plots
      responses:
        "200":
          description: The study.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Study" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: replaceStudy
      summary: Replace a study's plan
      security:
        - token: []
        - key: []
        - session: []
      parameters:
        - name: If-Match
          in: header
          description: The ETag of the study as last read. If it has changed since, the answer is 412.
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Plan" }
      responses:
        "200":
          description: The study. Its plan is the one to change next.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Study" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteStudy
      summary: Delete a study
      security:
        - token: []
        - key: []
        - session: []
        - operator: []
      responses:
        "204": { description: The study is gone. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/trace:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getTrace
      summary: One run's frame times, thinned so that no spike is lost
      parameters:
        - { name: run, in: query, required: true, schema: { $ref: "#/components/schemas/Place" } }
        - $ref: "#/components/parameters/TraceFrom"
        - $ref: "#/components/parameters/TraceTo"
        - $ref: "#/components/parameters/TracePoints"
        - $ref: "#/components/parameters/TraceChannels"
        - $ref: "#/components/parameters/TraceTracks"
      responses:
        "200":
          description: The frames that end within the stretch.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Trace" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/diagnosis:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getDiagnosis
      summary: Why one of a study's runs stutters
      parameters:
        - { name: run, in: query, required: true, schema: { $ref: "#/components/schemas/Place" } }
      responses:
        "200":
          description: Of all the run's valid frames, untrimmed.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Diagnosis" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/picture.png:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/ShareNames"
    get:
      operationId: getStudyPicture
      summary: The answer, the figures, the plot and the hardware in one image, which is also the link's preview
      responses:
        "200":
          description: The answer.
          content:
            image/png:
              schema: { type: string, format: binary }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/answer.txt:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/ShareNames"
    get:
      operationId: getStudyAnswerText
      summary: The answer and the figures in at most 1,800 characters
      responses:
        "200":
          description: The answer.
          content:
            text/plain:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/alignment:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getAlignment
      summary: Two tools' logs of one run, brought onto one clock
      parameters:
        - { name: first, in: query, required: true, schema: { $ref: "#/components/schemas/Place" } }
        - { name: second, in: query, required: true, schema: { $ref: "#/components/schemas/Place" } }
      responses:
        "200":
          description: The offset, and where the logs differ.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Alignment" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/report.html:
    parameters:
      - $ref: "#/components/parameters/ShareNames"
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getReport
      summary: The report as one self-contained page
      responses:
        "200":
          description: An attachment.
          content:
            text/html:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/report.zip:
    parameters:
      - $ref: "#/components/parameters/ShareNames"
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getReportZip
      summary: The report with its logs, figures and plan
      parameters:
        - $ref: "#/components/parameters/Originals"
      responses:
        "200":
          description: An attachment, which can be imported again.
          content:
            application/zip:
              schema: { type: string, format: binary }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/chart.svg:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getStudyChart
      summary: Sorted bars of the average and the 1% lows
      parameters:
        - $ref: "#/components/parameters/ChartTitle"
        - $ref: "#/components/parameters/ChartSubtitle"
        - $ref: "#/components/parameters/ChartHighlight"
        - $ref: "#/components/parameters/ChartTheme"
        - $ref: "#/components/parameters/ChartWidth"
      responses:
        "200":
          description: The chart.
          content:
            image/svg+xml:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/runs.csv:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getStudyRunsCsv
      summary: One row for each run
      parameters:
        - { name: excel, in: query, description: "With a byte order mark.", schema: { type: boolean } }
      responses:
        "200":
          description: An attachment.
          content:
            text/csv:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/runs.json:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getStudyRuns
      summary: The cells of runs.csv
      responses:
        "200":
          description: The table.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/RunSheet" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/chart.svg:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteChart
      summary: Sorted bars of the average and the 1% lows
      parameters:
        - { name: scene, in: query, description: "Without it, or with a table's name, the overall chart.", schema: { type: string } }
        - $ref: "#/components/parameters/ChartTitle"
        - $ref: "#/components/parameters/ChartSubtitle"
        - $ref: "#/components/parameters/ChartHighlight"
        - $ref: "#/components/parameters/ChartTheme"
        - $ref: "#/components/parameters/ChartWidth"
      responses:
        "200":
          description: The chart.
          content:
            image/svg+xml:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/document:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteDocument
      summary: The findings in words, for the page
      parameters:
        - { name: scene, in: query, description: "Without it, the overall verdicts and the matrices.", schema: { type: string } }
        - { name: candidate, in: query, description: Whose verdicts in that scene., schema: { type: string } }
      responses:
        "200":
          description: The document.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Document" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/runs.csv:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteRunsCsv
      summary: One row for each run
      parameters:
        - { name: excel, in: query, description: "With a byte order mark.", schema: { type: boolean } }
      responses:
        "200":
          description: An attachment.
          content:
            text/csv:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/runs.json:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteRuns
      summary: The cells of runs.csv
      responses:
        "200":
          description: The table.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/RunSheet" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/logs:
    post:
      operationId: uploadSuiteLogs
      summary: Store a log, a zip of logs or a suite's report, for a suite
      description: A log's name is its path, two folders deep. Logs that no suite takes within an hour are deleted.
      parameters:
        - { name: name, in: query, description: The file's name., schema: { type: string } }
        - { name: process, in: query, description: The process or swap chain to read., schema: { type: string } }
        - { name: timing, in: query, schema: { type: string, enum: [presented, displayed] } }
        - { name: column, in: query, description: A name or a number from 1., schema: { type: string } }
        - { name: unit, in: query, schema: { type: string, enum: [s, ms, us, ns, fps] } }
        - { name: values, in: query, schema: { type: string, enum: [intervals, timestamps] } }
        - { name: decimal, in: query, schema: { type: string, enum: [point, comma] } }
        - { name: frameGeneration, in: query, description: By default it is judged from the log., schema: { type: string, enum: ["on", "off"] } }
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "201":
          description: The runs to put in a plan or a report's plan.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SuiteUpload" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites:
    post:
      operationId: createSuite
      summary: Make a suite from a plan
      description: The runs of groups without a scene are arranged by their logs' folders. Such a cell takes the place of a group of the same cell.
      parameters:
        - { name: layout, in: query, description: "What each level of the logs' paths is, as in configuration/scene or game/resolution/gpu. Needed if the logs do not tell.", schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Plan" }
      responses:
        "201":
          description: The suite, with its token.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Suite" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuite
      summary: A suite's plan and findings
      responses:
        "200":
          description: The suite.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Suite" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: replaceSuite
      summary: Replace a suite's plan
      security:
        - token: []
        - key: []
        - session: []
      parameters:
        - { name: If-Match, in: header, description: As for a study., schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Plan" }
      responses:
        "200":
          description: The suite.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Suite" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteSuite
      summary: Delete a suite and its logs
      security:
        - token: []
        - key: []
        - session: []
        - operator: []
      responses:
        "204": { description: The suite is gone. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/trace:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteTrace
      summary: One run's frame times, as for a study
      parameters:
        - { name: run, in: query, required: true, schema: { $ref: "#/components/schemas/Place" } }
        - $ref: "#/components/parameters/TraceFrom"
        - $ref: "#/components/parameters/TraceTo"
        - $ref: "#/components/parameters/TracePoints"
        - $ref: "#/components/parameters/TraceChannels"
        - $ref: "#/components/parameters/TraceTracks"
      responses:
        "200":
          description: The frames that end within the stretch.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Trace" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/report.html:
    parameters:
      - $ref: "#/components/parameters/ShareNames"
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteReport
      summary: The report as one self-contained page
      parameters:
        - $ref: "#/components/parameters/ChartTitle"
        - $ref: "#/components/parameters/ChartSubtitle"
        - $ref: "#/components/parameters/ChartHighlight"
        - $ref: "#/components/parameters/ChartTheme"
        - $ref: "#/components/parameters/ChartWidth"
      responses:
        "200":
          description: An attachment.
          content:
            text/html:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/report.zip:
    parameters:
      - $ref: "#/components/parameters/ShareNames"
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteReportZip
      summary: The report with its logs, figures, charts and plan
      parameters:
        - $ref: "#/components/parameters/Originals"
        - $ref: "#/components/parameters/ChartTitle"
        - $ref: "#/components/parameters/ChartSubtitle"
        - $ref: "#/components/parameters/ChartHighlight"
        - $ref: "#/components/parameters/ChartTheme"
        - $ref: "#/components/parameters/ChartWidth"
      responses:
        "200":
          description: An attachment, which can be uploaded again.
          content:
            application/zip:
              schema: { type: string, format: binary }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/sections:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSections
      summary: The figures of each marked section, and the long frames
      responses:
        "200":
          description: A run without marks has no sections.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sections" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/diagnosis:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getRunDiagnosis
      summary: Why an uploaded or streamed run stutters
      responses:
        "200":
          description: Of all the run's valid frames, untrimmed.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Diagnosis" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/picture.png:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/ShareNames"
    get:
      operationId: getRunPicture
      summary: The answer, the figures, the plot and the hardware in one image, which is also the link's preview
      responses:
        "200":
          description: The answer.
          content:
            image/png:
              schema: { type: string, format: binary }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/answer.txt:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/ShareNames"
    get:
      operationId: getRunAnswerText
      summary: The answer and the figures in at most 1,800 characters
      responses:
        "200":
          description: The answer.
          content:
            text/plain:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/trace:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getRunTrace
      summary: A stored run's frame times, thinned so that no spike is lost
      parameters:
        - $ref: "#/components/parameters/TraceFrom"
        - $ref: "#/components/parameters/TraceTo"
        - $ref: "#/components/parameters/TracePoints"
        - $ref: "#/components/parameters/TraceChannels"
        - $ref: "#/components/parameters/TraceTracks"
      responses:
        "200":
          description: The frames that end within the stretch. Nothing is trimmed, and none is an outlier.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Trace" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/percentiles:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getRunPercentiles
      summary: A stored run's frame time by percentile
      responses:
        "200":
          description: As far into the tail as the number of frames supports.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Percentiles" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/watch:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: watchRun
      summary: Live figures of a stored run
      responses:
        "200":
          description: Server-sent events, whose data follows the schema WatchEvent.
          content:
            text/event-stream:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/devices:
    post:
      operationId: scoreDevice
      summary: Score a device test from its raw timings
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Submission" }
      responses:
        "200":
          description: The result. If contributed is true, the device is committed.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Verdict" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/population/{type}:
    parameters:
      - $ref: "#/components/parameters/Type"
      - $ref: "#/components/parameters/Workload"
    get:
      operationId: getPopulation
      summary: The scale of one type of device
      responses:
        "200":
          description: All that it takes to score and rank a device.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Population" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: removeDevices
      summary: Remove contributions
      description: Needs at least one of id, from and to. A device must match all that are given.
      security:
        - operator: []
      parameters:
        - { name: id, in: query, description: Ids from the CSV separated by commas., schema: { type: string } }
        - { name: from, in: query, schema: { type: string, format: date } }
        - { name: to, in: query, schema: { type: string, format: date } }
      responses:
        "200":
          description: How many were removed, and how many are left.
          content:
            application/json:
              schema:
                type: object
                required: [removed, devices]
                properties:
                  removed: { type: integer }
                  devices: { type: integer }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/population/{type}/measurements.csv:
    parameters:
      - $ref: "#/components/parameters/Type"
      - $ref: "#/components/parameters/Workload"
    get:
      operationId: getMeasurements
      summary: All that is stored of each device of a type
      responses:
        "200":
          description: One device a line.
          content:
            text/csv:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fleet/tags:
    get:
      operationId: getFleetTags
      summary: The tags of stored runs
      security:
        - operator: []
        - reader: []
        - key: []
        - session: []
      parameters:
        - $ref: "#/components/parameters/InProject"
        - $ref: "#/components/parameters/Unverified"
        - $ref: "#/components/parameters/StartedFrom"
        - $ref: "#/components/parameters/StartedBefore"
        - $ref: "#/components/parameters/TagFilters"
      responses:
        "200":
          description: The 200 commonest tags, the commonest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetTags" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fleet/runs:
    get:
      operationId: getFleetRuns
      summary: A page of stored runs
      security:
        - operator: []
        - reader: []
        - key: []
        - session: []
      parameters:
        - $ref: "#/components/parameters/InProject"
        - $ref: "#/components/parameters/Unverified"
        - $ref: "#/components/parameters/StartedFrom"
        - $ref: "#/components/parameters/StartedBefore"
        - $ref: "#/components/parameters/TagFilters"
        - { name: after, in: query, description: The next of the page before., schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }
      responses:
        "200":
          description: The newest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetRuns" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fleet/latest:
    get:
      operationId: getFleetLatest
      summary: The newest values of a tag, such as commits, with their runs
      security:
        - operator: []
        - reader: []
        - key: []
        - session: []
      parameters:
        - $ref: "#/components/parameters/InProject"
        - $ref: "#/components/parameters/Unverified"
        - $ref: "#/components/parameters/StartedFrom"
        - $ref: "#/components/parameters/StartedBefore"
        - $ref: "#/components/parameters/TagFilters"
        - { name: by, in: query, required: true, schema: { type: string } }
      responses:
        "200":
          description: The 50 values whose first run is the newest, the newest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetLatest" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fleet/pools:
    get:
      operationId: getFleetPools
      summary: Pooled figures and the worst runs for each value of a tag
      security:
        - operator: []
        - reader: []
        - key: []
        - session: []
      parameters:
        - $ref: "#/components/parameters/InProject"
        - $ref: "#/components/parameters/Unverified"
        - $ref: "#/components/parameters/StartedFrom"
        - $ref: "#/components/parameters/StartedBefore"
        - $ref: "#/components/parameters/TagFilters"
        - { name: by, in: query, description: The tag. Without one all runs are one pool., schema: { type: string } }
        - { name: low, in: query, deprecated: true, description: Changes nothing., schema: { type: string, enum: [percentile, meanOfSlowest, timeWeighted] } }
      responses:
        "200":
          description: The 100 commonest values, the one that appeared last first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetPools" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fleet/comparison:
    get:
      operationId: getFleetComparison
      summary: Two values of a tag, compared by the lab's method
      security:
        - operator: []
        - reader: []
        - key: []
        - session: []
      parameters:
        - $ref: "#/components/parameters/InProject"
        - $ref: "#/components/parameters/Unverified"
        - $ref: "#/components/parameters/StartedFrom"
        - $ref: "#/components/parameters/StartedBefore"
        - $ref: "#/components/parameters/TagFilters"
        - { name: by, in: query, required: true, schema: { type: string } }
        - { name: baseline, in: query, required: true, schema: { type: string } }
        - { name: candidate, in: query, required: true, schema: { type: string } }
        - { name: verdictsOnly, in: query, description: "Leaves out the sides' pooled stats, and so reads no frames.", schema: { type: boolean } }
        - { name: skipSeconds, in: query, schema: { type: number, minimum: 0, default: 2 } }
        - { name: tolerancePercent, in: query, schema: { type: number, minimum: 0, default: 3 } }
        - $ref: "#/components/parameters/Low"
      responses:
        "200":
          description: A verdict on each figure.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetComparison" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fleet/culprits:
    get:
      operationId: getFleetCulprits
      summary: The functions, timers and programs that cost the most time, and which are new
      security:
        - operator: []
      parameters:
        - $ref: "#/components/parameters/StartedFrom"
        - $ref: "#/components/parameters/StartedBefore"
        - $ref: "#/components/parameters/TagFilters"
        - { name: by, in: query, description: The tag that names the release., schema: { type: string } }
      responses:
        "200":
          description: From the newest 200 runs of each of the tag's five newest values.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetCulprits" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fleet/history:
    get:
      operationId: getFleetHistory
      summary: Where the figures stepped and how they drifted, over the values of a tag
      security:
        - operator: []
      parameters:
        - $ref: "#/components/parameters/StartedFrom"
        - $ref: "#/components/parameters/StartedBefore"
        - $ref: "#/components/parameters/TagFilters"
        - { name: by, in: query, required: true, schema: { type: string } }
        - { name: order, in: query, description: "By their first run, or by name with 1.9 before 1.10.", schema: { type: string, enum: [arrival, name], default: arrival } }
        - { name: skipSeconds, in: query, schema: { type: number, minimum: 0, default: 2 } }
        - { name: tolerancePercent, in: query, schema: { type: number, minimum: 0, default: 3 } }
        - $ref: "#/components/parameters/Low"
      responses:
        "200":
          description: The tag's newest 2,000 values, the oldest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetHistory" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/session:
    get:
      operationId: getSession
      summary: Who the caller is, and their projects
      responses:
        "200":
          description: A visitor has no name.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: signIn
      summary: Sign a browser in
      description: With the operator's token, or the provider's code and state. Only for the server's own pages.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { token: { type: string }, code: { type: string }, state: { type: string } } }
      responses:
        "201":
          description: The answer sets the cookie.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: chooseProject
      summary: Choose the project that a browser works in
      security:
        - session: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [project], properties: { project: { type: string } } }
      responses:
        "200":
          description: The session.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: signOut
      summary: Sign a browser out
      responses:
        "204": { description: The session has ended. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/session/provider:
    post:
      operationId: beginSignIn
      summary: Begin a sign-in at the OpenID Connect provider
      responses:
        "200":
          description: Where the browser goes next. It comes back to /sign-in.
          content:
            application/json:
              schema: { type: object, required: [url], properties: { url: { type: string } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects:
    get:
      operationId: getProjects
      summary: The projects that the caller may read
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema: { type: object, required: [projects], properties: { projects: { type: array, items: { $ref: "#/components/schemas/Project" } } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createProject
      summary: Make a project
      security:
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [name], properties: { name: { type: string } } }
      responses:
        "201":
          description: Its id is made from its name.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Project" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    get:
      operationId: getProject
      summary: A project
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "200":
          description: The project.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Project" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: changeProject
      summary: Change a project's name or retention
      security:
        - key: []
        - session: []
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { name: { type: string }, retentionDays: { type: integer } } }
      responses:
        "200":
          description: The project.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Project" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/keys:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    get:
      operationId: getKeys
      summary: A project's keys, without their secrets
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "200":
          description: The oldest first.
          content:
            application/json:
              schema: { type: object, required: [keys], properties: { keys: { type: array, items: { $ref: "#/components/schemas/Key" } } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createKey
      summary: Make a key
      security:
        - key: []
        - session: []
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewKey" }
      responses:
        "201":
          description: The only answer that has its secret.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Key" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/keys/{key}:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
      - { name: key, in: path, required: true, schema: { type: string, format: uuid } }
    delete:
      operationId: revokeKey
      summary: Revoke a key, and end its streams
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "204": { description: The key no longer works. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/members:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    get:
      operationId: getMembers
      summary: A project's members
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema: { type: object, required: [members], properties: { members: { type: array, items: { $ref: "#/components/schemas/Member" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/members/{person}:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
      - { name: person, in: path, required: true, description: "An e-mail address that the provider has verified, or sub:SUBJECT.", schema: { type: string } }
    put:
      operationId: setMember
      summary: Add a member, or change their role
      security:
        - key: []
        - session: []
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [role], properties: { role: { $ref: "#/components/schemas/MemberRole" } } }
      responses:
        "200":
          description: The member.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Member" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: removeMember
      summary: Remove a member
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "204": { description: They have no rights here any more. }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/studies:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    get:
      operationId: getProjectStudies
      summary: A project's studies and suites
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "200":
          description: The 1,000 that were changed last.
          content:
            application/json:
              schema: { type: object, required: [items], properties: { items: { type: array, items: { $ref: "#/components/schemas/StoredItem" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/moves:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    post:
      operationId: moveIntoProject
      summary: Move visitors' runs and studies into a project
      security:
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Move" }
      responses:
        "200":
          description: How many were moved. A run that is streaming stays.
          content:
            application/json:
              schema: { type: object, required: [runs, studies], properties: { runs: { type: integer }, studies: { type: integer } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/stored:
    get:
      operationId: getStored
      summary: All runs, studies and suites, the largest first
      security:
        - operator: []
      parameters:
        - { name: after, in: query, description: The next of the page before., schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Stored" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/runs/{id}/sharing:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getRunSharing
      summary: Who sees a run
      responses:
        "200":
          description: As far as the caller may know.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: changeRunSharing
      summary: Give or withdraw a link
      security:
        - token: []
        - key: []
        - session: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { shared: { type: boolean } } }
      responses:
        "200":
          description: As it now stands.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/studies/{id}/sharing:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getStudySharing
      summary: Who sees a study
      responses:
        "200":
          description: As far as the caller may know.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: changeStudySharing
      summary: Give or withdraw a link, or publish the original logs
      security:
        - token: []
        - key: []
        - session: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { shared: { type: boolean }, originals: { type: boolean } } }
      responses:
        "200":
          description: As it now stands.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/suites/{id}/sharing:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSuiteSharing
      summary: Who sees a suite
      responses:
        "200":
          description: As far as the caller may know.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: changeSuiteSharing
      summary: Give or withdraw a link, or publish the original logs
      security:
        - token: []
        - key: []
        - session: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { shared: { type: boolean }, originals: { type: boolean } } }
      responses:
        "200":
          description: As it now stands.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/runs:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    get:
      operationId: listRuns
      summary: The library's runs, the newest first
      security:
        - key: []
        - session: []
        - operator: []
      parameters:
        - { name: q, in: query, description: "Words that each begin a word of a run's name or labels.", schema: { type: string } }
        - { name: labels, in: query, description: "Any number of label.NAME=VALUE.", style: form, explode: true, schema: { type: object, propertyNames: { pattern: "^label[.]" }, additionalProperties: { type: string } } }
        - $ref: "#/components/parameters/Unverified"
        - { name: limit, in: query, description: "50 by default, at most 500.", schema: { type: integer } }
        - { name: after, in: query, description: "The previous page's next.", schema: { type: string } }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { type: object, required: [runs, next], properties: { runs: { type: array, items: { $ref: "#/components/schemas/LibraryRun" } }, next: { type: [string, "null"] } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: addRuns
      summary: Add a log, or a zip of logs
      description: "A run that is already there is not added again, and a file that cannot be read stops no other. Logs are read as by /captures."
      security:
        - key: []
        - session: []
        - operator: []
      parameters:
        - { name: name, in: query, description: "The file's path below the folder that is imported.", schema: { type: string } }
        - { name: layout, in: query, description: "As game/resolution/gpu, or none. By default the names must tell.", schema: { type: string } }
        - { name: modified, in: query, description: "The time of capture, unless the log or its name has one.", schema: { type: string } }
        - { name: timeZone, in: query, description: "Of times in logs and names. UTC by default.", schema: { type: string } }
        - { name: labels, in: query, description: "Any number of label.NAME=VALUE.", style: form, explode: true, schema: { type: object, propertyNames: { pattern: "^label[.]" }, additionalProperties: { type: string } } }
        - { name: process, in: query, schema: { type: string } }
        - { name: timing, in: query, schema: { type: string } }
        - { name: column, in: query, schema: { type: string } }
        - { name: unit, in: query, schema: { type: string } }
        - { name: values, in: query, schema: { type: string } }
        - { name: decimal, in: query, schema: { type: string } }
        - { name: frameGeneration, in: query, schema: { type: string } }
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "201":
          description: What became of each file.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Addition" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: relabelRuns
      summary: Set labels of up to 5,000 runs
      security:
        - key: []
        - session: []
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [runs, labels], properties: { runs: { type: array, items: { type: string, format: uuid } }, labels: { type: object, description: "A null or empty value removes its label.", additionalProperties: { type: [string, "null"] } } } }
      responses:
        "200":
          description: How many of them are in this project.
          content:
            application/json:
              schema: { type: object, required: [changed], properties: { changed: { type: integer } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/labels:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    get:
      operationId: listLabels
      summary: The labels of the newest 5,000 runs
      security:
        - key: []
        - session: []
        - operator: []
      parameters:
        - $ref: "#/components/parameters/Unverified"
      responses:
        "200":
          description: The commonest first, each with its 100 commonest values.
          content:
            application/json:
              schema: { type: object, required: [labels], properties: { labels: { type: array, items: { $ref: "#/components/schemas/Label" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/layout:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    post:
      operationId: guessLayout
      summary: Guess what a tree's folders stand for
      security:
        - key: []
        - session: []
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [paths], properties: { paths: { type: array, items: { type: string } } } }
      responses:
        "200":
          description: The layout, and one path's folders.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Layout" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/projects/{project}/views:
    parameters:
      - $ref: "#/components/parameters/ProjectId"
    get:
      operationId: listViews
      summary: The project's views
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "200":
          description: The latest 200.
          content:
            application/json:
              schema: { type: object, required: [views], properties: { views: { type: array, items: { $ref: "#/components/schemas/ListedView" } } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createView
      summary: Save a question about the library
      security:
        - key: []
        - session: []
        - operator: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ViewQuestion" }
      responses:
        "201":
          description: It follows the library from now on.
          content:
            application/json:
              schema: { type: object, required: [id], properties: { id: { type: string, format: uuid } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getView
      summary: A view's findings
      parameters:
        - { name: tab, in: query, description: "Only this tab.", schema: { type: string } }
        - { name: questionOnly, in: query, description: "With no tabs, and so at no cost.", schema: { type: boolean } }
      responses:
        "200":
          description: The ETag is its revision.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/View" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: changeView
      summary: Change some fields of a view
      security:
        - key: []
        - session: []
        - operator: []
      parameters:
        - { name: If-Match, in: header, required: true, description: "The ETag that was read. If the view has changed since, the answer is 412.", schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ViewQuestion" }
      responses:
        "200":
          description: As it now stands, without its tabs.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/View" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteView
      summary: Delete a view, and none of its runs
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "204":
          description: The view is gone.
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}/publications:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: publishView
      summary: Make a copy that no longer follows the library
      security:
        - key: []
        - session: []
        - operator: []
      responses:
        "201":
          description: The copy, which is private until it is shared.
          content:
            application/json:
              schema: { type: object, required: [id], properties: { id: { type: string, format: uuid } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}/document:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getViewDocument
      summary: One tab in words, for the page
      parameters:
        - { name: tab, in: query, description: "Only this tab.", schema: { type: string } }
        - { name: scene, in: query, description: "A row.", schema: { type: string } }
        - { name: candidate, in: query, schema: { type: string } }
      responses:
        "200":
          description: The document.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Document" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}/chart.svg:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getViewChart
      summary: Sorted bars of one tab
      parameters:
        - { name: tab, in: query, description: "Only this tab.", schema: { type: string } }
        - { name: scene, in: query, description: "A row. Without it, the overall chart.", schema: { type: string } }
        - { name: figure, in: query, description: "fps by default, relative, power, efficiency or cost.", schema: { type: string } }
        - $ref: "#/components/parameters/ChartTitle"
        - $ref: "#/components/parameters/ChartSubtitle"
        - $ref: "#/components/parameters/ChartHighlight"
        - $ref: "#/components/parameters/ChartTheme"
        - $ref: "#/components/parameters/ChartWidth"
      responses:
        "200":
          description: The chart.
          content:
            image/svg+xml:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}/runs.csv:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getViewRunsCsv
      summary: One row for each run
      parameters:
        - { name: tab, in: query, description: "Only this tab.", schema: { type: string } }
      responses:
        "200":
          description: UTF-8 with a byte order mark.
          content:
            text/csv:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}/runs.json:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getViewRuns
      summary: The cells of runs.csv
      parameters:
        - { name: tab, in: query, description: "Only this tab.", schema: { type: string } }
      responses:
        "200":
          description: The table.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/RunSheet" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}/report.html:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getViewReport
      summary: All tabs and charts as one page
      parameters:
        - { name: tab, in: query, description: "Only this tab.", schema: { type: string } }
        - $ref: "#/components/parameters/ChartTitle"
        - $ref: "#/components/parameters/ChartSubtitle"
        - $ref: "#/components/parameters/ChartHighlight"
        - $ref: "#/components/parameters/ChartTheme"
      responses:
        "200":
          description: An attachment.
          content:
            text/html:
              schema: { type: string }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/views/{id}/sharing:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getViewSharing
      summary: Who sees a view
      responses:
        "200":
          description: As far as the caller may know.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: changeViewSharing
      summary: Give or withdraw a link
      security:
        - key: []
        - session: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { shared: { type: boolean } } }
      responses:
        "200":
          description: As it now stands.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sharing" }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/openapi.yaml:
    get:
      operationId: getApiDescription
      summary: This document
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: { type: string }
  /health/live:
    get:
      operationId: getLiveness
      summary: Whether the process answers
      responses:
        "200": { $ref: "#/components/responses/Up" }
  /health/ready:
    get:
      operationId: getReadiness
      summary: Whether the database answers too
      responses:
        "200": { $ref: "#/components/responses/Up" }
        default: { $ref: "#/components/responses/Problem" }
  /metrics:
    get:
      operationId: getMetrics
      summary: Metrics for Prometheus
      responses:
        "200":
          description: Prometheus text format.
          content:
            text/plain:
              schema: { type: string }
components:
  securitySchemes:
    token: { type: http, scheme: bearer, description: The token that was given when the thing was made. }
    operator: { type: http, scheme: bearer, description: The setting operator-token. }
    reader: { type: http, scheme: bearer, description: The setting read-token. }
    key: { type: http, scheme: bearer, description: A project's key. }
    session: { type: apiKey, in: cookie, name: frametail-session, description: Counts only for the server's own pages. }
  parameters:
    ProjectId: { name: project, in: path, required: true, schema: { type: string } }
    InProject: { name: project, in: query, description: "Without it, the caller's own. The operator and the read-token then get all runs.", schema: { type: string } }
    Unverified: { name: unverified, in: query, description: The runs of ingest keys in place of the others., schema: { type: boolean, default: false } }
    Originals: { name: logs, in: query, description: Refuse where the zip would hold recordings in place of the original logs., schema: { type: string, enum: [original] } }
    Type:
      name: type
      in: path
      required: true
      schema: { $ref: "#/components/schemas/DeviceType" }
    Workload:
      name: workload
      in: query
      schema: { type: integer, default: 1 }
    StartedFrom:
      name: from
      in: query
      description: Runs that started then or later. A day, which begins at midnight UTC, or a time with its offset.
      schema: { type: string }
    StartedBefore:
      name: to
      in: query
      description: Runs that started before then, written as from is.
      schema: { type: string }
    TagFilters:
      name: tags
      in: query
      description: Any number of tag.NAME=VALUE. A run must have them all.
      style: form
      explode: true
      schema: { type: object, propertyNames: { pattern: "^tag[.]" }, additionalProperties: { type: string } }
    Low:
      name: low
      in: query
      description: The definition of a low by which runs are ranked and compared.
      schema: { type: string, enum: [percentile, meanOfSlowest, timeWeighted], default: percentile }
    ChartTitle: { name: title, in: query, description: In place of the plan's., schema: { type: string } }
    ChartSubtitle: { name: subtitle, in: query, schema: { type: string } }
    ChartHighlight: { name: highlight, in: query, description: A group's name., schema: { type: string } }
    ChartTheme: { name: theme, in: query, schema: { type: string, enum: [light, dark], default: light } }
    ChartWidth: { name: width, in: query, schema: { type: integer, minimum: 240, maximum: 4000, default: 960 } }
    ShareNames: { name: shareNames, in: query, description: "Keep the names of the other programs that `record` saw.", schema: { type: boolean, default: false } }
    TraceTracks: { name: tracks, in: query, description: "Add what `record` saw the system do.", schema: { type: boolean, default: false } }
    TraceFrom: { name: from, in: query, description: Seconds., schema: { type: number } }
    TraceTo: { name: to, in: query, description: Seconds., schema: { type: number } }
    TracePoints: { name: points, in: query, schema: { type: integer, minimum: 4, maximum: 20000, default: 2000 } }
    TraceChannels:
      name: channels
      in: query
      description: Keys of channels and sensors to draw too, with commas between them. One that the run lacks is left out.
      schema: { type: string, examples: ["cpuBusyMs,gpuBusyMs,gpuLoadPercent"] }
    Id:
      name: id
      in: path
      required: true
      schema: { type: string, format: uuid }
  responses:
    Up:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: { const: UP }
    Problem:
      description: The request was not served, and detail says why.
      content:
        application/problem+json:
          schema:
            type: object
            required: [title, status, code, detail]
            properties:
              title: { type: string }
              status: { type: integer }
              code:
                type: string
                description: The kind of cause, for programs. More may be added.
                examples: [bad-request, unauthorized, forbidden, not-found, too-large, no-frames, invalid, rate-limited, overloaded]
              detail: { type: string }
              options:
                type: array
                description: Where a log is refused, the read options that may settle it, such as unit.
                items: { type: string }
              columns:
                type: array
                description: The first columns or JSON arrays of a refused table. The read option column takes a name.
                items:
                  type: object
                  required: [name, values]
                  properties:
                    name: { type: string }
                    values: { type: array, items: { type: string } }
              choices: { type: array, items: { $ref: "#/components/schemas/Choice" } }
  schemas:
    Lows:
      type: [object, "null"]
      description: The three definitions of a low, in frames per second.
      required: [meanOfSlowest, percentile, timeWeighted]
      properties:
        meanOfSlowest: { type: number }
        percentile: { type: number }
        timeWeighted: { type: number }
    Stats:
      type: object
      description: A figure that lacks the samples is null, and needs says how many it takes.
      required: [frames, rejected, durationMs, averageFps, medianFps, p95Ms, p99Ms, p999Ms, worstMs, hitches, low1Fps, low01Fps, needs, gaps]
      properties:
        frames: { type: integer }
        rejected: { type: integer }
        durationMs: { type: number }
        averageFps: { type: [number, "null"] }
        medianFps: { type: [number, "null"] }
        p95Ms: { type: [number, "null"] }
        p99Ms: { type: [number, "null"] }
        p999Ms: { type: [number, "null"] }
        worstMs: { type: [number, "null"] }
        hitches: { type: [integer, "null"] }
        low1Fps: { $ref: "#/components/schemas/Lows" }
        low01Fps: { $ref: "#/components/schemas/Lows" }
        needs:
          type: object
          additionalProperties: { type: integer }
        gaps:
          type: [object, "null"]
          description: The rejected intervals that were too long for the rules; null if there is none.
          required: [count, longestMs]
          properties:
            count: { type: integer }
            longestMs: { type: number }
    Seconds:
      type: array
      description: One point for each full second of sample time.
      items:
        type: object
        required: [second, frames, fps, worstMs]
        properties:
          second: { type: integer }
          frames: { type: integer }
          fps: { type: number }
          worstMs: { type: number }
    Run:
      type: object
      required: [id, state, label, tags, rules, refreshHz, clockStepMs, startedAt, received, stats, missedRefreshes, seconds, format, warnings, channels]
      properties:
        id: { type: string, format: uuid }
        state: { enum: [streaming, interrupted, finished] }
        label: { type: [string, "null"] }
        tags:
          type: object
          additionalProperties: { type: string }
        rules: { enum: [live, capture] }
        refreshHz: { type: [number, "null"] }
        clockStepMs: { type: [number, "null"] }
        startedAt: { type: string, format: date-time }
        received: { type: integer, description: Intervals received; samples and rejected ones alike. }
        stats: { $ref: "#/components/schemas/Stats" }
        missedRefreshes: { type: [integer, "null"] }
        seconds: { $ref: "#/components/schemas/Seconds" }
        format: { type: [string, "null"], description: Of the uploaded log that it came from; null for a stream. }
        warnings: { type: array, items: { $ref: "#/components/schemas/Warning" } }
        channels: { type: array, items: { $ref: "#/components/schemas/ChannelKey" }, description: The keys of its channels and sensors. }
        project: { type: [string, "null"], description: "Null for a visitor's, and by a share link." }
        unverified: { type: boolean, description: Streamed with an ingest key. }
    Project:
      type: object
      required: [id, name, retentionDays, role]
      properties:
        id: { type: string }
        name: { type: string }
        retentionDays: { type: integer, description: After which its runs are deleted. 0 keeps them for ever. }
        role: { $ref: "#/components/schemas/MemberRole" }
    MemberRole: { enum: [viewer, editor, admin] }
    KeyRole: { enum: [ingest, read, write, admin] }
    Member:
      type: object
      required: [person, role]
      properties:
        person: { type: string }
        role: { $ref: "#/components/schemas/MemberRole" }
    NewKey:
      type: object
      required: [role]
      properties:
        role: { $ref: "#/components/schemas/KeyRole" }
        name: { type: string }
        origins: { type: array, items: { type: string }, description: The sites whose pages may use an ingest key. }
    Key:
      type: object
      required: [id, project, role, name, origins, createdAt]
      properties:
        id: { type: string, format: uuid }
        project: { type: string }
        role: { $ref: "#/components/schemas/KeyRole" }
        name: { type: string }
        origins: { type: array, items: { type: string } }
        createdAt: { type: string, format: date-time }
        key: { type: string, description: Only in the answer that makes it. }
    Session:
      type: object
      required: [name, operator, ended, project, projects, visitors, provider]
      properties:
        name: { type: [string, "null"] }
        operator: { type: boolean }
        ended: { type: boolean, description: The browser's session has expired. It adds nothing until it signs in or out. }
        project: { type: [string, "null"], description: The one that the caller works in. }
        projects: { type: array, items: { $ref: "#/components/schemas/Project" } }
        visitors: { enum: [all, tests, none] }
        provider: { type: boolean, description: Whether people can sign in with OpenID Connect. }
    Sharing:
      type: object
      required: [project, mayChange, shared, link, originals]
      properties:
        project: { type: [string, "null"], description: "Null for a visitor's, and by a share link." }
        mayChange: { type: boolean }
        shared: { type: boolean }
        link: { type: [string, "null"], description: The path that opens it for anyone. A viewer is not told. }
        originals: { type: boolean, description: Whether a reader's zip holds the logs as they were uploaded. }
    Move:
      type: object
      properties:
        tags: { type: object, additionalProperties: { type: string }, description: Runs that have all of these. }
        ids: { type: array, items: { type: string, format: uuid } }
        all: { type: boolean }
        before: { type: string, format: date, description: Only what is older. }
    Stored:
      type: object
      required: [items, next]
      properties:
        next: { type: [string, "null"] }
        items: { type: array, items: { $ref: "#/components/schemas/StoredItem" } }
    StoredItem:
      type: object
      required: [kind, id, label, at]
      properties:
        kind: { enum: [run, study, suite, view] }
        id: { type: string, format: uuid }
        label: { type: [string, "null"] }
        at: { type: string, format: date-time }
        project: { type: [string, "null"], description: In the operator's list; null for a visitor's. }
        bytes: { type: integer, description: "In the operator's list, with the logs that it keeps." }
    Sections:
      type: object
      required: [sections, longFrames]
      properties:
        sections:
          type: array
          items:
            type: object
            required: [name, offset, startSeconds, stats]
            properties:
              name: { type: [string, "null"], description: Null for what precedes the first mark. }
              offset: { type: integer }
              startSeconds: { type: number }
              stats: { $ref: "#/components/schemas/Stats" }
        longFrames:
          type: array
          items:
            type: object
            required: [offset, seconds, durationMs, script]
            properties:
              offset: { type: integer, description: "The intervals before it, valid or not." }
              seconds: { type: number, description: The sum of the samples before it. }
              durationMs: { type: number }
              script: { type: string, description: "A function and its file, `(layout)`, or `(layout)` and the function that forced it. Empty if unknown." }
    WatchEvent:
      type: object
      required: [state, received, stats, missedRefreshes, seconds, recent, diagnosis]
      properties:
        state: { enum: [streaming, interrupted, finished] }
        received: { type: integer }
        stats: { $ref: "#/components/schemas/Stats" }
        missedRefreshes: { type: [integer, "null"] }
        seconds: { $ref: "#/components/schemas/Seconds" }
        recent:
          type: object
          description: The last 30 seconds of frames.
          required: [stats, missedRefreshes]
          properties:
            stats: { $ref: "#/components/schemas/Stats" }
            missedRefreshes: { type: [integer, "null"] }
        diagnosis:
          type: [object, "null"]
          description: Of the last 30 seconds, renewed about once a second. Null before the first frame and once the run is finished.
          required: [limit, certain, spikeCount, spikes, summary, findings]
          properties:
            limit: { $ref: "#/components/schemas/Limit" }
            certain: { type: boolean }
            summary: { type: string }
            findings: { type: array, items: { $ref: "#/components/schemas/Finding" } }
            spikeCount: { type: integer }
            spikes: { type: array, description: "The latest five, in the order of time.", items: { $ref: "#/components/schemas/Spike" } }
    ChannelKey:
      description: What is measured beside a frame's interval; docs/protocol.md says what each holds. More may be added.
      anyOf:
        - { type: string, enum: [cpuBusyMs, cpuWaitMs, gpuBusyMs, gpuDoneMs, displayedMs, displayLatencyMs, inputLatencyMs, pcLatencyMs, animationErrorMs, shaderCompileMs, compositorMs, gameThreadMs, renderThreadMs, engineGpuMs, workMs, activityMs, activity, refreshPeriodMs, droppedFrames, jankyFrames, skippedRefreshes, dropped, generated, frameGeneration, syncInterval, presentMode, sampleStepMs, gpuLoadPercent, gpuTemperatureC, gpuClockMhz, gpuPowerW, videoMemoryGib, videoMemorySizeGib, swapUsedGib, cpuLoadPercent, cpuTemperatureC, cpuPowerW, gpuPowerLimited, gpuTemperatureLimited, frameRateFps] }
        - { type: string, pattern: "^timer[.].+$", description: "One of the program's own timers, in ms. A run keeps 16." }
    UnusedChannels:
      type: array
      items: { type: string }
      description: Up to eight keys in this socket's batches that are no channel, or timers beyond the 16th. Absent if there are none.
    StreamAnswer:
      oneOf:
        - type: object
          required: [type, run, token]
          properties:
            type: { const: started }
            maxMessageBytes: { type: integer }
            maxChannels: { type: integer, description: In one batch. }
            run: { type: string, format: uuid }
            token: { type: string }
        - type: object
          required: [type, received, durable]
          properties:
            type: { const: resumed }
            maxMessageBytes: { type: integer }
            maxChannels: { type: integer, description: In one batch. }
            received: { type: integer }
            durable: { type: integer }
        - type: object
          required: [type, received, durable, stats, missedRefreshes, seconds]
          properties:
            type: { const: stats }
            unusedChannels: { $ref: "#/components/schemas/UnusedChannels" }
            received: { type: integer }
            durable: { type: integer }
            stats: { $ref: "#/components/schemas/Stats" }
            missedRefreshes: { type: [integer, "null"] }
            seconds: { $ref: "#/components/schemas/Seconds" }
        - type: object
          description: In place of stats, for a client that has asked for fewer figures.
          required: [type, received, durable]
          properties:
            type: { const: ack }
            received: { type: integer }
            durable: { type: integer }
        - type: object
          required: [type, run, stats, missedRefreshes, seconds]
          properties:
            type: { const: result }
            unusedChannels: { $ref: "#/components/schemas/UnusedChannels" }
            run: { type: string, format: uuid }
            stats: { $ref: "#/components/schemas/Stats" }
            missedRefreshes: { type: [integer, "null"] }
            seconds: { $ref: "#/components/schemas/Seconds" }
        - type: object
          required: [type, code, message]
          properties:
            type: { const: error }
            code: { enum: [bad-message, not-started, gap, forbidden, too-large, rate-limited, overloaded, finished] }
            message: { type: string }
    DeviceType: { type: string, enum: [phone, tablet, laptop, desktop] }
    Basis: { enum: [estimate, population] }
    Yardstick:
      type: object
      required: [cpuOpsPerSecond, averageFps, low1Fps, refreshHz]
      properties:
        cpuOpsPerSecond: { type: number }
        averageFps: { type: number }
        low1Fps: { type: number }
        refreshHz: { type: number }
    Submission:
      type: object
      required: [type, workload, refreshGapsMs, cpu, render]
      properties:
        submission: { type: string, description: Random text that makes a retry count once. Needed to contribute. }
        contribute: { type: boolean, default: false }
        type: { $ref: "#/components/schemas/DeviceType" }
        workload: { type: integer }
        refreshGapsMs: { type: array, items: { type: number } }
        cpu:
          type: object
          required: [operationsPerBlock, passes]
          properties:
            operationsPerBlock: { type: number }
            passes: { type: array, items: { type: array, items: { type: array, items: { type: number } } } }
        render:
          type: object
          required: [passes]
          properties:
            passes: { type: array, items: { type: array, items: { type: number } } }
    Verdict:
      type: object
      required: [score, tier, basis, devices, percentile, contributed, addedEarlier, estimate, yardstick, parts, measurements]
      properties:
        score: { type: number }
        tier: { type: string }
        basis: { $ref: "#/components/schemas/Basis" }
        devices: { type: integer }
        percentile: { type: [number, "null"] }
        contributed: { type: boolean }
        addedEarlier:
          type: boolean
          description: The submission's text came before with other measurements. Those stay on the scale, and these were only ranked.
        estimate: { type: number }
        yardstick: { $ref: "#/components/schemas/Yardstick" }
        parts:
          type: object
          required: [cpu, averageFps, low1Fps, refresh]
          properties:
            cpu: { type: number }
            averageFps: { type: number }
            low1Fps: { type: number }
            refresh: { type: number }
        measurements:
          type: object
          required: [refreshHz, cpuOpsPerSecond, workers, fastestWorkerOpsPerSecond, workerGap, throttling, renderFrames, averageFps, low1Fps, fewSamples, consistency, worstMs, hitches]
          properties:
            refreshHz: { type: number }
            cpuOpsPerSecond: { type: number }
            workers: { type: integer }
            fastestWorkerOpsPerSecond: { type: number }
            workerGap: { type: number }
            throttling: { type: boolean }
            renderFrames: { type: integer }
            averageFps: { type: number }
            low1Fps: { type: number }
            fewSamples: { type: boolean }
            consistency: { type: number }
            worstMs: { type: number }
            hitches: { type: integer }
    Tier:
      type: object
      required: [name, minEstimatePercent, minPercentile]
      properties:
        name: { type: string }
        minEstimatePercent: { type: number }
        minPercentile: { type: number }
    ScoreBin:
      type: object
      required: [score, devices]
      properties:
        score: { type: number, description: Rounded down to 0.01. }
        devices: { type: integer }
    Population:
      type: object
      required: [type, workload, devices, basis, minDevices, estimate, yardstick, tiers, distribution]
      properties:
        type: { $ref: "#/components/schemas/DeviceType" }
        workload: { type: integer }
        devices: { type: integer }
        basis: { $ref: "#/components/schemas/Basis" }
        minDevices: { type: integer }
        estimate: { type: number }
        yardstick: { $ref: "#/components/schemas/Yardstick" }
        tiers: { type: array, items: { $ref: "#/components/schemas/Tier" } }
        distribution: { type: array, items: { $ref: "#/components/schemas/ScoreBin" } }
    Place: { type: string, pattern: "^[0-9]+[.][0-9]+$", description: "A group's and a run's index, from 0." }
    Conditions: { type: object, additionalProperties: { type: string } }
    Method:
      type: object
      properties:
        skipSeconds: { type: number, default: 2 }
        outlierFactor: { type: number, default: 3 }
        sceneSeconds: { type: [number, "null"], default: null }
        tolerancePercent: { type: number, default: 3 }
        low: { enum: [percentile, meanOfSlowest, timeWeighted], default: percentile }
    Scene:
      type: object
      properties:
        startSeconds: { type: number, default: 0 }
        endSeconds: { type: [number, "null"], default: null }
    ReadOptions:
      type: object
      description: As the parameters of an import. Whatever is null, the reader decides.
      properties:
        process: { type: [string, "null"] }
        timing: { type: [string, "null"] }
        column: { type: [string, "null"] }
        unit: { type: [string, "null"] }
        values: { type: [string, "null"] }
        decimal: { type: [string, "null"] }
        frameGeneration: { type: [string, "null"], description: on or off. }
        section: { type: [string, "null"], description: "The name of a mark, whose section is all that is taken." }
    PlannedRun:
      type: object
      required: [file]
      properties:
        file: { type: string, description: "log:ID from an import, or run:ID for a stored run, which the server copies into a log." }
        index: { type: integer }
        read: { $ref: "#/components/schemas/ReadOptions" }
        scene: { $ref: "#/components/schemas/Scene" }
        validation: { type: boolean }
        conditions: { $ref: "#/components/schemas/Conditions" }
    PlannedGroup:
      type: object
      properties:
        name: { type: string }
        conditions: { $ref: "#/components/schemas/Conditions" }
        runs: { type: array, items: { $ref: "#/components/schemas/PlannedRun" } }
        scene: { type: string, description: "Only in a suite, where the group's name is its configuration." }
        labels: { type: object, additionalProperties: { type: string }, description: "Only in a suite: further levels, such as the resolution. Each value gets a table of its own." }
    Plan:
      type: object
      description: Whatever is absent takes its default. The first group is the baseline.
      properties:
        title: { type: string }
        method: { $ref: "#/components/schemas/Method" }
        conditions: { $ref: "#/components/schemas/Conditions" }
        groups: { type: array, items: { $ref: "#/components/schemas/PlannedGroup" } }
        tokens: { type: array, items: { type: string }, description: "Of the author's own runs and studies, to keep copies of them. Never stored or sent back." }
    Warning:
      type: object
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string }
    Reading:
      type: object
      required: [column, unit, stream, notes]
      properties:
        column: { type: string }
        unit: { type: string }
        stream: { type: [string, "null"] }
        notes: { type: array, items: { type: string } }
    OtherTool:
      type: object
      required: [tool, rule, low1Fps, low01Fps]
      properties:
        tool: { type: string }
        rule: { type: string }
        low1Fps: { type: [number, "null"] }
        low01Fps: { type: [number, "null"] }
    ValidationCheck:
      type: object
      required: [figure, pooled, run, changePercent, agrees]
      properties:
        figure: { type: string }
        pooled: { type: number }
        run: { type: number }
        changePercent: { type: number }
        agrees: { type: boolean }
    Validation:
      type: [object, "null"]
      required: [agrees, checks]
      properties:
        agrees: { type: boolean }
        checks: { type: array, items: { $ref: "#/components/schemas/ValidationCheck" } }
    Stages:
      type: object
      required: [raw, trimmed, cleaned]
      properties:
        raw: { $ref: "#/components/schemas/Stats" }
        trimmed: { $ref: "#/components/schemas/Stats" }
        cleaned: { $ref: "#/components/schemas/Stats" }
    RunFindings:
      type: object
      required: [name, format, reading, conditions, scene, raw, trimmed, cleaned, outliers, outlierAboveMs, otherTools, warnings, isValidation, validation]
      properties:
        name: { type: string }
        format: { type: string }
        reading: { $ref: "#/components/schemas/Reading" }
        conditions: { $ref: "#/components/schemas/Conditions" }
        scene: { $ref: "#/components/schemas/Scene" }
        raw: { $ref: "#/components/schemas/Stats" }
        trimmed: { $ref: "#/components/schemas/Stats" }
        cleaned: { $ref: "#/components/schemas/Stats" }
        outliers: { type: integer }
        outlierAboveMs: { type: [number, "null"] }
        otherTools: { type: array, items: { $ref: "#/components/schemas/OtherTool" } }
        warnings: { type: array, items: { $ref: "#/components/schemas/Warning" } }
        isValidation: { type: boolean }
        validation: { $ref: "#/components/schemas/Validation" }
    Choice:
      type: object
      description: Another way to read a log, such as another program's frames. Only the log's owner is told.
      required: [label, options]
      properties:
        label: { type: string }
        options: { type: object, description: "Read options by name, or a suite's layout.", additionalProperties: { type: string } }
    ImportedRun:
      type: object
      description: RunFindings, with what names the run and its log.
      required: [id, token, file, index, choices, name, format, reading, conditions, scene, raw, trimmed, cleaned, outliers, outlierAboveMs, otherTools, warnings, isValidation, validation]
      properties:
        id: { type: string, format: uuid }
        token: { type: string }
        file: { type: string }
        index: { type: integer }
        choices: { type: array, items: { $ref: "#/components/schemas/Choice" } }
        name: { type: string }
        format: { type: string }
        reading: { $ref: "#/components/schemas/Reading" }
        conditions: { $ref: "#/components/schemas/Conditions" }
        scene: { $ref: "#/components/schemas/Scene" }
        raw: { $ref: "#/components/schemas/Stats" }
        trimmed: { $ref: "#/components/schemas/Stats" }
        cleaned: { $ref: "#/components/schemas/Stats" }
        outliers: { type: integer }
        outlierAboveMs: { type: [number, "null"] }
        otherTools: { type: array, items: { $ref: "#/components/schemas/OtherTool" } }
        warnings: { type: array, items: { $ref: "#/components/schemas/Warning" } }
        isValidation: { type: boolean }
        validation: { $ref: "#/components/schemas/Validation" }
    SkippedFile:
      type: object
      required: [name, reason]
      properties:
        name: { type: string }
        reason: { type: string }
    Imported:
      type: object
      required: [runs, skipped, plan]
      properties:
        runs: { type: array, items: { $ref: "#/components/schemas/ImportedRun" } }
        skipped: { type: array, items: { $ref: "#/components/schemas/SkippedFile" } }
        plan: { description: "The study in a report's zip.", oneOf: [{ type: "null" }, { $ref: "#/components/schemas/Plan" }] }
    GroupFindings:
      type: object
      required: [name, runs, pooled, warnings]
      properties:
        name: { type: string }
        runs: { type: array, items: { $ref: "#/components/schemas/RunFindings" } }
        pooled: { description: "Null in a view, which reads no frames.", oneOf: [{ $ref: "#/components/schemas/Stages" }, { type: "null" }] }
        warnings: { type: array, items: { $ref: "#/components/schemas/Warning" } }
        returningSpikes:
          type: array
          description: Spikes that most runs have at the same time from the scene's start. Absent if there are none.
          items:
            type: object
            required: [atSeconds, ms, runs, ofRuns]
            properties:
              atSeconds: { type: number }
              ms: { type: number }
              runs: { type: integer }
              ofRuns: { type: integer }
    Difference:
      type: object
      required: [baseline, candidate, changePercent, interval, verdict, runsToSettle]
      properties:
        baseline: { type: [number, "null"], description: "The geometric mean of the runs' figures, from which the change is computed." }
        candidate: { type: [number, "null"] }
        withheld: { type: string, description: "Why the verdict is inconclusive, if the figures flatter a side." }
        changePercent: { type: [number, "null"] }
        interval: { type: [array, "null"], items: { type: number }, minItems: 2, maxItems: 2 }
        verdict: { enum: [better, worse, equivalent, inconclusive, too-few-runs] }
        runsToSettle: { type: [integer, "null"] }
    Comparison:
      type: object
      required: [baseline, candidate, figures]
      properties:
        baseline: { type: string }
        candidate: { type: string }
        figures: { type: object, additionalProperties: { $ref: "#/components/schemas/Difference" } }
        stutter: { $ref: "#/components/schemas/Difference", description: "The 1% low as meanOfSlowest, whichever low is on show." }
        warnings: { type: array, items: { $ref: "#/components/schemas/Warning" } }
        changes: { $ref: "#/components/schemas/Changes" }
    Changes:
      description: What changed besides the frame rate, on the trimmed frames. What either group cannot show is left out.
      type: object
      required: [headline, findings, limit, figures, newSpikes, notes]
      properties:
        headline: { type: [string, "null"], description: "Given where the screen's verdict differs from that of the presents, and as a provisional answer for one run against one." }
        findings:
          description: The faults that most runs of one group have, and no run of the other.
          type: array
          items:
            type: object
            required: [code, appeared, message]
            properties:
              code: { type: string }
              appeared: { type: boolean, description: True if the candidate has it. }
              message: { type: string }
        culprits:
          description: Spikes a minute by culprit. Left out unless every run has the system's evidence.
          type: array
          items:
            type: object
            required: [cause, culprit, baseline, candidate, beyondChance, message]
            properties:
              cause: { type: string }
              culprit: { type: [string, "null"] }
              baseline: { type: number }
              candidate: { type: number }
              beyondChance: { type: boolean }
              message: { type: string }
        limit:
          type: [object, "null"]
          required: [baseline, candidate, moved, message]
          properties:
            baseline: { type: object, additionalProperties: { type: number }, description: The share of the frames under each limit. }
            candidate: { type: object, additionalProperties: { type: number } }
            moved: { type: boolean, description: Every baseline run has one main limit and every candidate run another. }
            message: { type: string }
        figures:
          type: array
          items:
            type: object
            required: [figure, label, baseline, candidate, inPercent, change, interval, verdict, runsToSettle]
            properties:
              figure: { type: string, examples: [spikesPerMinute, cpuSpikesPerMinute, displayedStutter, droppedPercent, unevenPercent, pcLatencyP99Ms, framesPerJoule] }
              label: { type: string }
              baseline: { type: number }
              candidate: { type: number }
              inPercent: { type: boolean, description: "If false, `change` and `interval` are in the figure's unit." }
              change: { type: number }
              interval: { type: [array, "null"], items: { type: number }, minItems: 2, maxItems: 2 }
              verdict: { enum: [better, worse, equivalent, inconclusive, too-few-runs] }
              runsToSettle: { type: [integer, "null"] }
        newSpikes:
          description: The candidate's ten longest spikes that the baseline has no match for.
          type: array
          items:
            type: object
            required: [run, spike, inRuns, ofRuns]
            properties:
              run: { type: string }
              spike: { $ref: "#/components/schemas/Spike" }
              inRuns: { type: integer }
              ofRuns: { type: integer }
        notes: { type: array, items: { type: string } }
    FleetLatest:
      type: object
      required: [values]
      properties:
        values:
          type: array
          items:
            type: object
            required: [value, runs]
            properties:
              value: { type: string }
              runs: { type: array, items: { type: string, format: uuid }, description: Its 20 newest finished runs. }
    FleetTags:
      type: object
      required: [tags]
      properties:
        tags:
          type: array
          items:
            type: object
            required: [name, runs, values]
            properties:
              name: { type: string }
              runs: { type: integer }
              values: { type: integer, description: How many distinct values it has. }
    FleetRun:
      type: object
      required: [id, startedAt, label, tags, stats, stutterFps]
      properties:
        stutterFps: { type: [number, "null"], description: "The 1% low as meanOfSlowest; under 100 frames, the slowest frame." }
        id: { type: string, format: uuid }
        startedAt: { type: string, format: date-time }
        label: { type: [string, "null"] }
        tags: { type: object, additionalProperties: { type: string } }
        stats: { $ref: "#/components/schemas/Stats" }
    FleetLargeRuns:
      type: array
      description: The runs that this answer leaves out, because their frames take too much memory.
      items:
        type: object
        required: [id, startedAt, label, tags]
        properties:
          id: { type: string, format: uuid }
          startedAt: { type: string, format: date-time }
          label: { type: [string, "null"] }
          tags: { type: object, additionalProperties: { type: string } }
    FleetRuns:
      type: object
      required: [runs, next, tooLarge]
      properties:
        runs: { type: array, items: { $ref: "#/components/schemas/FleetRun" } }
        next: { type: [string, "null"], description: Null on the last page. }
        tooLarge: { $ref: "#/components/schemas/FleetLargeRuns" }
    FleetPools:
      type: object
      required: [pools, valuesLeftOut, tooLarge]
      properties:
        pools:
          type: array
          items:
            type: object
            required: [value, runs, stats, worst]
            properties:
              value: { type: [string, "null"], description: Null for the runs that lack the tag. }
              runs: { type: integer, description: Those that have a frame. }
              stats: { $ref: "#/components/schemas/Stats" }
              worst:
                type: array
                description: Up to ten runs, from the lowest stutterFps up.
                items: { $ref: "#/components/schemas/FleetRun" }
        valuesLeftOut: { type: integer }
        tooLarge: { $ref: "#/components/schemas/FleetLargeRuns" }
    FleetSide:
      type: object
      required: [value, runs]
      properties:
        value: { type: string }
        runs: { type: integer, description: Those that have a frame after the warm-up. }
        gaps: { type: object, required: [count, longestMs], properties: { count: { type: integer }, longestMs: { type: number } } }
        stats: { $ref: "#/components/schemas/Stats" }
    FleetComparison:
      type: object
      required: [baseline, candidate, method, figures, tooLarge, document]
      properties:
        document: { $ref: "#/components/schemas/Document" }
        baseline: { $ref: "#/components/schemas/FleetSide" }
        candidate: { $ref: "#/components/schemas/FleetSide" }
        method: { $ref: "#/components/schemas/Method" }
        figures: { type: object, additionalProperties: { $ref: "#/components/schemas/Difference" } }
        stutter: { $ref: "#/components/schemas/Difference", description: "The 1% low as meanOfSlowest, whichever low is on show." }
        warnings: { type: array, items: { $ref: "#/components/schemas/Warning" } }
        tooLarge: { $ref: "#/components/schemas/FleetLargeRuns" }
    FleetCulprits:
      type: object
      required: [runs, culprits, others, values, mostRuns, tooLarge, document]
      properties:
        runs: { type: integer, description: "Those that have long frames' scripts, timers or the system's evidence." }
        culprits:
          type: array
          description: The 20 costliest, and up to 20 more that are new.
          items:
            type: object
            required: [cause, culprit, runs, spikes, lostMs, longestMs, firstSeen, isNew]
            properties:
              cause: { type: string }
              culprit: { type: string, description: A script's is without its file's hash and its line. }
              runs: { type: integer }
              spikes: { type: integer }
              lostMs: { type: number }
              longestMs: { type: number }
              firstSeen: { type: [string, "null"], description: The oldest of the values that has it. }
              isNew: { type: boolean, description: Whether older values were watched for it for too long to have missed it by chance. }
        others: { type: integer, description: How many are not listed. }
        values: { type: array, items: { type: string }, description: The oldest first. }
        mostRuns: { type: integer, description: How many runs of each value were looked at. }
        tooLarge: { $ref: "#/components/schemas/FleetLargeRuns" }
        document: { $ref: "#/components/schemas/Document" }
    FleetHistory:
      type: object
      required: [points, method, figures, warnings, document]
      properties:
        document: { $ref: "#/components/schemas/Document" }
        points:
          type: array
          items:
            type: object
            required: [name, runs, gaps]
            properties:
              name: { type: string }
              runs: { type: integer }
              gaps:
                type: [object, "null"]
                description: Of all its runs, as in Stats.
                required: [count, longestMs]
                properties:
                  count: { type: integer }
                  longestMs: { type: number }
        method: { $ref: "#/components/schemas/Method" }
        figures:
          type: object
          description: averageFps, low1Fps, and stutter, which is the 1% low as meanOfSlowest whatever low says. If low is meanOfSlowest, also percentileLow.
          additionalProperties: { $ref: "#/components/schemas/Trend" }
        warnings: { type: array, items: { $ref: "#/components/schemas/Warning" } }
        valuesLeftOut: { type: integer, description: How many older values there are. }
        tooLarge: { $ref: "#/components/schemas/FleetLargeRuns" }
    Trend:
      type: object
      description: One figure over a history. values, runs and fitted have an entry for each point.
      required: [values, runs, fitted, steps, oddCommits, driftPercent, scatterPercent]
      properties:
        values:
          type: array
          description: The geometric mean of the point's runs; null if none is long enough for the figure.
          items: { type: [number, "null"] }
        runs: { type: array, items: { type: array, items: { type: number } } }
        fitted: { type: array, description: "The line of levels, steps and slope.", items: { type: [number, "null"] } }
        steps:
          type: array
          items:
            type: object
            required: [at, before, changePercent, interval, verdict]
            properties:
              at: { type: string, description: The first point at the new level. }
              before: { type: string, description: The last one at the old level. }
              changePercent: { type: number }
              interval: { type: array, items: { type: number }, minItems: 2, maxItems: 2 }
              verdict: { type: string, enum: [better, worse] }
        oddCommits:
          type: array
          description: Single points that are far off the line. The line leaves them out.
          items:
            type: object
            required: [name, changePercent, verdict, runsDisagree]
            properties:
              name: { type: string }
              changePercent: { type: number, description: From the line. }
              verdict: { type: string, enum: [better, worse, inconclusive] }
              runsDisagree: { type: boolean, description: Its own runs differ too much to bear the change out. }
        driftPercent:
          type: [number, "null"]
          description: From the first point to the last, apart from steps; null if it is chance or within the tolerance.
        scatterPercent:
          type: [number, "null"]
          description: The points' standard deviation around the line; null with under four points, which get no line.
    Findings:
      type: object
      required: [title, method, groups, comparisons]
      properties:
        title: { type: string }
        method: { $ref: "#/components/schemas/Method" }
        groups: { type: array, items: { $ref: "#/components/schemas/GroupFindings" } }
        comparisons: { type: array, items: { $ref: "#/components/schemas/Comparison" } }
    Percentiles:
      type: object
      required: [percent, ms]
      properties:
        percent: { type: array, items: { type: number } }
        ms: { type: array, items: { type: number } }
    Histogram:
      type: object
      required: [edgesMs, share]
      properties:
        edgesMs: { type: array, items: { type: number } }
        share: { type: array, items: { type: number } }
    GroupPlots:
      type: object
      required: [name, percentiles, histogram]
      properties:
        name: { type: string }
        percentiles: { $ref: "#/components/schemas/Percentiles" }
        histogram: { $ref: "#/components/schemas/Histogram" }
    Plots:
      type: object
      required: [groups]
      properties:
        groups: { type: array, items: { $ref: "#/components/schemas/GroupPlots" } }
    Study:
      type: object
      required: [id, revision, name, plan, findings, plots, document]
      properties:
        document: { $ref: "#/components/schemas/Document" }
        name: { type: string, description: "The plan's title, or else a name made from its groups or files." }
        id: { type: string, format: uuid }
        token: { type: string, description: Only in the answer that makes the study. }
        project: { type: string, description: "Absent for a visitor's, and by a share link." }
        mayChange: { type: boolean, description: Comes with project. }
        deletedRuns: { type: integer, description: "Runs of its plan that have been deleted since, and are left out." }
        revision: { type: string, description: "Changes with the plan. In quotes, it is the answer's ETag." }
        plan: { $ref: "#/components/schemas/Plan" }
        findings: { $ref: "#/components/schemas/Findings" }
        plots: { $ref: "#/components/schemas/Plots" }
    RunSheet:
      type: object
      required: [columns, rows]
      properties:
        columns: { type: array, items: { type: string } }
        rows: { type: array, items: { type: array, items: { type: string } } }
    LibraryRun:
      type: object
      required: [id, label, labels, capturedAt, streaming, stats, finding, worstMs]
      properties:
        id: { type: string, format: uuid }
        label: { type: [string, "null"] }
        labels: { $ref: "#/components/schemas/Conditions" }
        capturedAt: { type: string, format: date-time }
        streaming: { type: boolean }
        stats: { description: "Without the warm-up. Null until it has been summarised.", oneOf: [{ $ref: "#/components/schemas/Stats" }, { type: "null" }] }
        finding: { type: [string, "null"], description: "The diagnosis's weightiest sentence." }
        worstMs: { type: [array, "null"], description: The longest frame in each of a few equal stretches., items: { type: number } }
    Label:
      type: object
      required: [name, values]
      properties:
        name: { type: string }
        values: { type: array, items: { type: string } }
    Layout:
      type: object
      required: [layout, certain, example]
      properties:
        layout: { type: string }
        certain: { type: boolean }
        example: { type: array, items: { type: string } }
    Addition:
      type: object
      required: [added, alreadyThere, skipped]
      properties:
        added: { type: array, items: { type: object, required: [id, label, finding], properties: { id: { type: string, format: uuid }, label: { type: string }, finding: { type: [string, "null"] } } } }
        alreadyThere: { type: array, items: { type: object, required: [id, label, finding], properties: { id: { type: string, format: uuid }, label: { type: string }, finding: { type: [string, "null"] } } } }
        skipped: { type: array, items: { $ref: "#/components/schemas/SkippedFile" } }
    ListedView:
      type: object
      required: [id, kind, label, at]
      properties:
        id: { type: string, format: uuid }
        kind: { type: string, enum: [view, published] }
        label: { type: string, description: Its title. }
        at: { type: string, format: date-time }
    ViewQuestion:
      type: object
      properties:
        title: { type: string }
        rows: { type: [string, "null"], description: "A label. Without one, the columns are also followed as a history." }
        columns: { type: string, description: "A label. A new view needs it." }
        tabs: { type: [string, "null"], description: "A label." }
        filter: { $ref: "#/components/schemas/Conditions" }
        baseline: { type: [string, "null"], description: "A column." }
        unverified: { type: boolean }
        allDays: { type: boolean, description: "Whether a cell has all its runs, and not only those of its latest day." }
        timeZone: { type: string, description: "In which days begin. UTC by default." }
        leftOutRuns: { type: array, items: { type: string, format: uuid } }
        leftOutColumns: { type: array, items: { type: string } }
        scenes: { type: object, description: By row., additionalProperties: { $ref: "#/components/schemas/Scene" } }
        prices: { type: object, description: By column., additionalProperties: { type: number } }
        currency: { type: string }
        skipSeconds: { type: number }
        tolerancePercent: { type: number }
        low: { type: string, enum: [percentile, meanOfSlowest, timeWeighted] }
        order: { type: string, enum: [arrival, name] }
    ViewCell:
      type: object
      required: [row, column, testedOn, runs, powerW, framesPerJoule, powerSensors, costPerFrame]
      properties:
        row: { type: string }
        column: { type: string }
        testedOn: { type: string, format: date }
        runs: { type: array, items: { type: string, format: uuid } }
        powerW: { type: [number, "null"], description: "The graphics card's. Null unless every run has it." }
        framesPerJoule: { type: [number, "null"] }
        powerSensors: { type: array, items: { type: string } }
        costPerFrame: { type: [number, "null"] }
    ViewTab:
      type: object
      required: [name, findings, cells]
      properties:
        name: { type: string }
        findings: { $ref: "#/components/schemas/SuiteFindings" }
        cells: { type: array, items: { $ref: "#/components/schemas/ViewCell" } }
        history: { $ref: "#/components/schemas/FleetHistory" }
    View:
      type: object
      required: [id, project, mayChange, revision, publishedAt, view, notes, tabs]
      properties:
        id: { type: string, format: uuid }
        project: { type: [string, "null"], description: "Null for whoever follows a share link." }
        mayChange: { type: boolean }
        revision: { type: integer }
        publishedAt: { type: [string, "null"] }
        view: { $ref: "#/components/schemas/ViewQuestion" }
        notes: { type: array, items: { type: string } }
        tabs: { type: array, items: { $ref: "#/components/schemas/ViewTab" } }
    SuiteUpload:
      type: object
      required: [runs, skipped, plan]
      properties:
        runs: { type: array, items: { $ref: "#/components/schemas/PlannedRun" } }
        skipped: { type: array, items: { $ref: "#/components/schemas/SkippedFile" } }
        plan: { description: "The suite in a report's zip.", oneOf: [{ type: "null" }, { $ref: "#/components/schemas/Plan" }] }
    SuiteFindings:
      type: object
      required: [title, method, scenes, configurations, overallScenes, means, overall, overallStutter, sharedScenes, notes, results]
      properties:
        title: { type: string }
        method: { $ref: "#/components/schemas/Method" }
        scenes: { type: array, items: { type: string } }
        configurations: { type: array, description: The baseline first., items: { type: string } }
        overallScenes: { type: array, description: Those that every configuration has., items: { type: string } }
        means:
          type: object
          description: Geometric means, by configuration and figure.
          additionalProperties: { type: object, additionalProperties: { type: number } }
        overall:
          type: object
          description: Against the baseline, by configuration and figure.
          additionalProperties: { type: object, additionalProperties: { $ref: "#/components/schemas/Difference" } }
        overallStutter: { type: object, additionalProperties: { $ref: "#/components/schemas/Difference" } }
        sharedScenes:
          type: object
          description: By configuration, the scenes that it shares with the baseline. Its overall change is over these.
          additionalProperties: { type: array, items: { type: string } }
        tables:
          type: array
          description: One for each value of a third label, each with its own overall fields. Those of the suite are then empty.
          items:
            type: object
            required: [name, scenes, configurations, overallScenes, means, overall, overallStutter, sharedScenes, notes]
            properties:
              name: { type: string }
              scenes: { type: array, items: { type: string } }
              configurations: { type: array, items: { type: string } }
              overallScenes: { type: array, items: { type: string } }
              means: { type: object, additionalProperties: { type: object, additionalProperties: { type: number } } }
              overall: { type: object, additionalProperties: { type: object, additionalProperties: { $ref: "#/components/schemas/Difference" } } }
              overallStutter: { type: object, additionalProperties: { $ref: "#/components/schemas/Difference" } }
              sharedScenes: { type: object, additionalProperties: { type: array, items: { type: string } } }
              notes: { type: array, items: { type: string } }
        notes: { type: array, items: { type: string } }
        results: { type: object, description: Each scene as a study., additionalProperties: { $ref: "#/components/schemas/Findings" } }
    Suite:
      type: object
      required: [id, revision, plan, findings]
      properties:
        id: { type: string, format: uuid }
        token: { type: string, description: Only in the answer that makes the suite. }
        project: { type: string, description: "Absent for a visitor's, and by a share link." }
        mayChange: { type: boolean, description: Comes with project. }
        deletedRuns: { type: integer, description: "Runs of its plan that have been deleted since, and are left out." }
        misplaced: { type: array, description: "Likewise: logs left out, as they lie at another depth than most.", items: { type: string } }
        skipped: { type: array, description: "Likewise: all that was left out, with the reason.", items: { $ref: "#/components/schemas/SkippedFile" } }
        name: { type: string, description: "The plan's title, or else a name made from its groups." }
        revision: { type: string }
        plan: { $ref: "#/components/schemas/Plan" }
        findings: { $ref: "#/components/schemas/SuiteFindings" }
    Outliers:
      type: object
      required: [seconds, ms]
      properties:
        seconds: { type: array, items: { type: number } }
        ms: { type: array, items: { type: number } }
    Trace:
      type: object
      required: [seconds, ms, durationSeconds, trimmedFromSeconds, trimmedToSeconds, outliers, channels, sensors, bands, tracks]
      properties:
        seconds: { type: array, items: { type: number } }
        ms: { type: array, items: { type: number } }
        durationSeconds: { type: number }
        trimmedFromSeconds: { type: number }
        trimmedToSeconds: { type: number }
        outliers: { $ref: "#/components/schemas/Outliers" }
        channels:
          type: array
          items:
            type: object
            required: [key, label, values]
            properties:
              key: { type: string }
              label: { type: string }
              values: { type: array, description: One for each of the trace's frames., items: { type: [number, "null"] } }
        sensors:
          type: array
          description: Each on its own clock, with one reading beyond either end of the stretch.
          items:
            type: object
            required: [key, label, unit, seconds, values]
            properties:
              key: { type: string }
              label: { type: string }
              unit: { type: string }
              seconds: { type: array, items: { type: number } }
              values: { type: array, items: { type: number } }
        bands:
          type: array
          description: The present modes, if `presentMode` is among the channels asked for. A brief one may be drawn longer than it was. And the sections, if the run has marks.
          items:
            type: object
            required: [name, spans]
            properties:
              name: { type: string }
              spans:
                type: array
                items:
                  type: object
                  required: [startSeconds, endSeconds, key]
                  properties:
                    startSeconds: { type: number }
                    endSeconds: { type: number }
                    key:
                      type: object
                      required: [name, colour, symbol]
                      properties: { name: { type: string }, colour: { type: string }, symbol: { type: string } }
        tracks:
          type: array
          description: A plot each of the game's threads, other programs and the disk. A value stands for the time since the one before.
          items:
            type: object
            required: [title, unit, top, lines]
            properties:
              title: { type: string }
              unit: { type: string }
              top: { type: number, description: "Of a y axis from 0, for the whole run." }
              lines:
                type: array
                items:
                  type: object
                  required: [label, colour, seconds, values]
                  properties:
                    label: { type: string }
                    colour: { type: string }
                    seconds: { type: array, items: { type: number } }
                    values: { type: array, items: { type: number } }
    Limit:
      type: string
      enum: [gpu, capped, mixed, waiting, cpu, unknown]
    Spike:
      type: object
      required: [frame, atSeconds, ms, cause, certain, script, culprit, evidence]
      properties:
        frame: { type: integer, description: Counts the samples from 0. }
        atSeconds: { type: number, description: When the frame ended. }
        ms: { type: number }
        cause: { type: string, description: "gpu, cpu, wait, display, script or unknown; with the system's evidence also program, shader, disk, memory or blocked; for a trace also layout, paint, gc, parse, other, delay, input, animation, draw, sync or commands. More may be added." }
        certain: { type: boolean, description: "False if the cause is only probable, or unknown." }
        script: { type: [string, "null"] }
        culprit: { type: [string, "null"], description: "The program, thread, timer or function behind it, where the recording shows one." }
        section: { type: string, description: "The name of the latest mark, if there is one." }
        evidence:
          type: object
          description: Each extra is a time less its median in the frames around.
          required: [text, usualMs, cpuExtraMs, waitExtraMs, gpuExtraMs, shaderCompileMs]
          properties:
            text: { type: string }
            usualMs: { type: number }
            cpuExtraMs: { type: [number, "null"] }
            waitExtraMs: { type: [number, "null"] }
            gpuExtraMs: { type: [number, "null"] }
            shaderCompileMs: { type: [number, "null"] }
    Finding:
      type: object
      required: [code, message, advice]
      properties:
        code: { type: string }
        message: { type: string }
        advice: { type: [string, "null"] }
    Diagnosis:
      type: object
      description: Why a run stutters. What its log cannot show is null. Shares run from 0 to 1.
      required: [name, format, summary, findings, faults, frames, durationSeconds, averageFps, displayedFps, displayedStutterFps, channels, limit, limitSpans, capFps, spikes, spikeCounts, slowStretches, rhythm, unevenShare, frameGeneration, presentModes, throttling, framesPerJoule, powerSensor, droppedShare, generatedShare, animationErrorShare, latencies, sensors, document]
      properties:
        document: { $ref: "#/components/schemas/Document" }
        low1Fps: { $ref: "#/components/schemas/Lows" }
        namesPrograms: { type: boolean, description: "True if the recording names other programs, and else left out." }
        name: { type: string }
        format: { type: string }
        summary: { type: string, description: "How the run looked, the main cause, and one thing to try." }
        findings:
          type: array
          description: The one that spoils most of the run first.
          items: { $ref: "#/components/schemas/Finding" }
        faults: { type: array, items: { type: string }, description: The codes of the findings that spoil the run noticeably. }
        displayedFps: { type: [number, "null"] }
        displayedStutterFps: { type: [number, "null"], description: "The mean of the slowest 1% of the displayed times, as a rate." }
        frames: { type: integer }
        durationSeconds: { type: number }
        averageFps: { type: [number, "null"] }
        channels: { type: array, items: { $ref: "#/components/schemas/ChannelKey" } }
        limit:
          type: [object, "null"]
          description: The share of the frames under each limit.
          additionalProperties: { type: number }
        limitSpans:
          type: array
          items:
            type: object
            required: [startSeconds, endSeconds, limit, certain, capFps]
            properties:
              startSeconds: { type: number }
              endSeconds: { type: number }
              limit: { $ref: "#/components/schemas/Limit" }
              certain: { type: boolean }
              capFps: { type: [number, "null"] }
        capFps: { type: [number, "null"], description: The cap that held for longest. }
        spikes:
          type: [array, "null"]
          description: The 1,000 longest, in the order of time.
          items: { $ref: "#/components/schemas/Spike" }
        spikeCounts:
          type: [object, "null"]
          description: All the spikes, by cause.
          additionalProperties: { type: integer }
        culprits:
          type: array
          description: The spikes by cause and culprit, the most lost time first. Left out if no spike has a culprit and the system was not watched.
          items:
            type: object
            required: [cause, culprit, spikes, certain, lostMs, longestMs]
            properties:
              cause: { type: string }
              culprit: { type: [string, "null"] }
              spikes: { type: integer }
              certain: { type: integer, description: How many of them have a cause that is certain. }
              lostMs: { type: number }
              longestMs: { type: number }
        slowStretches:
          type: [array, "null"]
          description: The 200 longest, in the order of time.
          items:
            type: object
            required: [startSeconds, endSeconds, frames, averageFps, limit]
            properties:
              startSeconds: { type: number }
              endSeconds: { type: number }
              frames: { type: integer }
              averageFps: { type: number }
              limit: { $ref: "#/components/schemas/Limit" }
        rhythm:
          type: [object, "null"]
          required: [everyMs, times, startSeconds, endSeconds, displayOnly]
          properties:
            everyMs: { type: number }
            times: { type: integer }
            startSeconds: { type: number }
            endSeconds: { type: number }
            displayOnly: { type: boolean }
        unevenShare: { type: [number, "null"], description: "The share of the seconds with uneven pacing, on screen if the log shows that." }
        frameGeneration: { type: [string, "null"], description: "yes if a column or the user says so, probably if the times look like it." }
        presentModes:
          type: [object, "null"]
          description: The share of the frames in each present mode, by PresentMon's names.
          additionalProperties: { type: number }
        throttling: { type: [string, "null"], description: "thermal, power or none." }
        framesPerJoule: { type: [number, "null"] }
        powerSensor: { type: [string, "null"] }
        droppedShare: { type: [number, "null"] }
        generatedShare: { type: [number, "null"] }
        animationErrorShare: { type: [number, "null"] }
        latencies:
          type: array
          items:
            type: object
            required: [channel, label, frames, medianMs, p99Ms]
            properties:
              channel: { type: string }
              label: { type: string }
              frames: { type: integer }
              medianMs: { type: number }
              p99Ms: { type: [number, "null"] }
        sensors:
          type: array
          items:
            type: object
            required: [channel, label, unit, source, min, mean, max]
            properties:
              channel: { type: string }
              label: { type: string }
              unit: { type: string }
              source: { type: string }
              min: { type: number }
              mean: { type: number }
              max: { type: number }
    SystemEvidence:
      type: object
      description: |
        What `record` saw the operating system do. Signals in ms are renderRunning, renderQueued, renderDiskWait, the same
        three for thread, gameGpu, programRunning and programGpu; in MB, renderRead, threadRead, gameRead, swapIn and
        programDisk; gameFaults and shaderWrites are counts, and the rate of gameVideoMemory is MB. Others are passed over.
      required: [cores, signals, tracks, stalls]
      properties:
        cores: { type: integer }
        signals: { type: array, items: { type: string }, description: Those that the system counts. }
        tracks:
          type: array
          maxItems: 32
          items:
            type: object
            required: [signal, name, startNanos, stepNanos, perSecond]
            properties:
              signal: { type: string }
              name: { type: string, maxLength: 64, description: "A thread's or a program's; empty for the whole, or if it is withheld." }
              startNanos: { type: integer }
              stepNanos: { type: integer }
              perSecond: { type: array, maxItems: 1800, items: { type: number } }
        stalls:
          type: array
          maxItems: 5000
          items:
            type: object
            required: [row, usages]
            properties:
              row: { type: integer }
              usages:
                type: array
                maxItems: 20
                items:
                  type: object
                  required: [signal, name, amount, usual]
                  properties:
                    signal: { type: string }
                    name: { type: string, maxLength: 64 }
                    amount: { type: number, description: During that row's frame. }
                    usual: { type: number, description: In as long a time in the seconds around. }
    Mismatch:
      type: object
      required: [second, firstFrames, secondFrames]
      properties:
        second: { type: integer }
        firstFrames: { type: integer }
        secondFrames: { type: integer }
    Document:
      type: object
      description: Findings in words, for Frametail's own pages. Its form may change in any release.
      required: [blocks]
      properties:
        title: { type: string }
        blocks: { type: array, items: { type: object, additionalProperties: true } }
    Alignment:
      type: object
      required: [offsetSeconds, match, trustworthy, overlapSeconds, first, second, mismatches, document]
      properties:
        document: { $ref: "#/components/schemas/Document" }
        offsetSeconds: { type: number }
        match: { type: number }
        trustworthy: { type: boolean }
        overlapSeconds: { type: number }
        first: { $ref: "#/components/schemas/Stats" }
        second: { $ref: "#/components/schemas/Stats" }
        mismatches: { type: array, items: { $ref: "#/components/schemas/Mismatch" } }
