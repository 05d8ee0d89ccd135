openapi: 3.1.0
info:
  title: Frametail
  version: "1"
  description: >-
    Exact tail statistics of frame times. A run's id is the right to read it, and its token the right to delete it.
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
    delete:
      operationId: deleteRun
      summary: Delete a run and its intervals
      security:
        - token: []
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
  parameters:
    Type:
      name: type
      in: path
      required: true
      schema: { $ref: "#/components/schemas/DeviceType" }
    Workload:
      name: workload
      in: query
      schema: { type: integer, default: 1 }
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
            required: [title, status, detail]
            properties:
              title: { type: string }
              status: { type: integer }
              detail: { type: string }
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
      required: [frames, rejected, durationMs, averageFps, medianFps, p95Ms, p99Ms, p999Ms, worstMs, hitches, low1Fps, low01Fps, needs]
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
      required: [id, state, label, tags, rules, refreshHz, clockStepMs, startedAt, received, stats, missedRefreshes, seconds]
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
    StreamAnswer:
      oneOf:
        - type: object
          required: [type, run, token]
          properties:
            type: { const: started }
            run: { type: string, format: uuid }
            token: { type: string }
        - type: object
          required: [type, received, durable]
          properties:
            type: { const: resumed }
            received: { type: integer }
            durable: { type: integer }
        - type: object
          required: [type, received, durable, stats, missedRefreshes, seconds]
          properties:
            type: { const: stats }
            received: { type: integer }
            durable: { type: integer }
            stats: { $ref: "#/components/schemas/Stats" }
            missedRefreshes: { type: [integer, "null"] }
            seconds: { $ref: "#/components/schemas/Seconds" }
        - type: object
          required: [type, run, stats, missedRefreshes, seconds]
          properties:
            type: { const: result }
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
      required: [score, tier, basis, devices, percentile, contributed, estimate, yardstick, parts, measurements]
      properties:
        score: { type: number }
        tier: { type: string }
        basis: { $ref: "#/components/schemas/Basis" }
        devices: { type: integer }
        percentile: { type: [number, "null"] }
        contributed: { type: boolean }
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
