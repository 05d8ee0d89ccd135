# Frame figures are summed over nodes and keep every other label, so they hold for any choice of metric-tags.
groups:
  - name: frametail-frames
    rules:
      - record: frametail:frames:rate5m
        expr: sum without (instance) (rate(frametail_frame_interval_seconds_count[5m]))
      - record: frametail:hitches:rate5m
        expr: sum without (instance) (rate(frametail_hitches_total[5m]))
      - record: frametail:hitches_per_frame:ratio_rate5m
        expr: frametail:hitches:rate5m / (frametail:frames:rate5m > 0)
      - record: frametail:average_fps:ratio_rate5m
        expr: frametail:frames:rate5m / (sum without (instance) (rate(frametail_frame_interval_seconds_sum[5m])) > 0)
      - record: frametail:frame_interval_seconds:p99_rate5m
        expr: histogram_quantile(0.99, sum without (instance) (rate(frametail_frame_interval_seconds_bucket[5m]))) > 0

      # The floor of 300 frames a second is five screens at 60 Hz: one slow device wakes nobody.
      - alert: FrametailManyHitches
        expr: frametail:hitches_per_frame:ratio_rate5m > 0.02 and frametail:frames:rate5m >= 300
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of frames are hitches. /fleet has the worst runs."
      # For frames that are all slow, and so no hitches. 0.058 is a bucket's bound, where the estimate is exact.
      - alert: FrametailSlowFrames
        expr: frametail:frame_interval_seconds:p99_rate5m > 0.058 and frametail:frames:rate5m >= 300
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: More than 1% of frames take over 58 ms. /fleet has the worst runs.

  - name: frametail-server
    rules:
      - alert: FrametailDown
        expr: up{job="frametail"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: FrametailCommitsFailing
        expr: rate(frametail_commit_failures_total[2m]) > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} keeps failing to write to PostgreSQL."
      - alert: FrametailStorageFull
        expr: frametail_storage_full == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} refuses new data. See max-storage-mb and min-free-mb."
