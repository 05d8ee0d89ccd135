# Synthetic series, for promtool test rules.
rule_files: [../../../../conf/prometheus-rules.yml]

tests:
  - name: hitches are summed over nodes, and alert only for a release with many frames
    interval: 1m
    input_series:
      - { series: 'frametail_frame_interval_seconds_count{instance="a",release="bad"}', values: 0+12000x30 }
      - { series: 'frametail_frame_interval_seconds_count{instance="b",release="bad"}', values: 0+12000x30 }
      - { series: 'frametail_frame_interval_seconds_sum{instance="a",release="bad"}', values: 0+240x30 }
      - { series: 'frametail_frame_interval_seconds_sum{instance="b",release="bad"}', values: 0+240x30 }
      - { series: 'frametail_hitches_total{instance="a",release="bad"}', values: 0+1200x30 }
      - { series: 'frametail_hitches_total{instance="b",release="bad"}', values: 0+0x30 }
      - { series: 'frametail_frame_interval_seconds_count{instance="a",release="good"}', values: 0+24000x30 }
      - { series: 'frametail_hitches_total{instance="a",release="good"}', values: 0+240x30 }
      - { series: 'frametail_frame_interval_seconds_count{instance="a",release="rare"}', values: 0+3600x30 }
      - { series: 'frametail_hitches_total{instance="a",release="rare"}', values: 0+1800x30 }
      - { series: 'frametail_frame_interval_seconds_count{instance="a",release="idle"}', values: 5+0x30 }
      - { series: 'frametail_frame_interval_seconds_sum{instance="a",release="idle"}', values: 1+0x30 }
      - { series: 'frametail_hitches_total{instance="a",release="idle"}', values: 1+0x30 }
    promql_expr_test:
      - expr: round(1000 * frametail:hitches_per_frame:ratio_rate5m)
        eval_time: 10m
        exp_samples:
          - { labels: '{release="bad"}', value: 50 }
          - { labels: '{release="good"}', value: 10 }
          - { labels: '{release="rare"}', value: 500 }
      - expr: round(frametail:average_fps:ratio_rate5m)
        eval_time: 10m
        exp_samples:
          - { labels: '{release="bad"}', value: 50 }
    alert_rule_test:
      - { alertname: FrametailManyHitches, eval_time: 14m, exp_alerts: [] }
      - alertname: FrametailManyHitches
        eval_time: 25m
        exp_alerts:
          - exp_labels: { release: bad, severity: warning }
            exp_annotations: { summary: 5% of frames are hitches. /fleet has the worst runs. }

  - name: slow frames alert once more than one in a hundred is beyond 58 ms
    interval: 1m
    input_series:
      - { series: 'frametail_frame_interval_seconds_bucket{release="slow",le="0.058"}', values: 0+29670x30 }
      - { series: 'frametail_frame_interval_seconds_bucket{release="slow",le="0.108"}', values: 0+30000x30 }
      - { series: 'frametail_frame_interval_seconds_bucket{release="slow",le="+Inf"}', values: 0+30000x30 }
      - { series: 'frametail_frame_interval_seconds_count{release="slow"}', values: 0+30000x30 }
      - { series: 'frametail_frame_interval_seconds_bucket{release="fine",le="0.058"}', values: 0+29730x30 }
      - { series: 'frametail_frame_interval_seconds_bucket{release="fine",le="0.108"}', values: 0+30000x30 }
      - { series: 'frametail_frame_interval_seconds_bucket{release="fine",le="+Inf"}', values: 0+30000x30 }
      - { series: 'frametail_frame_interval_seconds_count{release="fine"}', values: 0+30000x30 }
    alert_rule_test:
      - alertname: FrametailSlowFrames
        eval_time: 25m
        exp_alerts:
          - exp_labels: { release: slow, severity: warning }
            exp_annotations: { summary: More than 1% of frames take over 58 ms. /fleet has the worst runs. }

  - name: a server's lasting troubles alert, and its brief ones do not
    interval: 30s
    input_series:
      - { series: 'up{job="frametail",instance="a"}', values: 1 0x20 }
      - { series: 'up{job="frametail",instance="b"}', values: 1x14 0x5 }
      - { series: 'frametail_commit_failures_total{instance="a"}', values: 0+10x20 }
      - { series: 'frametail_commit_failures_total{instance="b"}', values: 0x8 3x12 }
      - { series: 'frametail_storage_full{instance="a"}', values: 1x20 }
      - { series: 'frametail_storage_full{instance="b"}', values: 0x20 }
    alert_rule_test:
      - alertname: FrametailDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: { job: frametail, instance: a, severity: critical }
            exp_annotations: { summary: a does not answer. }
      - alertname: FrametailCommitsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { instance: a, severity: critical }
            exp_annotations: { summary: a keeps failing to write to PostgreSQL. }
      - alertname: FrametailStorageFull
        eval_time: 8m
        exp_alerts:
          - exp_labels: { instance: a, severity: critical }
            exp_annotations: { summary: a refuses new data. See max-storage-mb and min-free-mb. }
