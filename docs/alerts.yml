# Example rules for Prometheus, for tables that get a snapshot every day. They expect a job named zipper.
groups:
  - name: zipper
    rules:
      - alert: ZipperDown
        expr: up{job="zipper"} == 0 or absent(zipper_table_up)
        for: 5m
        annotations: {summary: "Zipper does not answer, or cannot reach Kafka."}
      - alert: ZipperTableDown
        expr: min by (table) (zipper_table_up) == 0
        for: 10m
        annotations: {summary: "{{ $labels.table }} is stopped or stuck. See zipper status."}
      - alert: ZipperSnapshotHeld
        expr: max by (table) (zipper_snapshots_held) > 0
        for: 10m
        annotations: {summary: "A snapshot of {{ $labels.table }} waits for a decision. See zipper status."}
      - alert: ZipperSinkDown
        expr: min by (table) (zipper_sink_up) == 0
        for: 5m
        annotations: {summary: "The sink of {{ $labels.table }} does not run."}
      - alert: ZipperSnapshotUnfinished
        expr: max by (table) (zipper_oldest_unfinished_seconds) > 6 * 3600
        annotations: {summary: "A snapshot of {{ $labels.table }} began over 6 hours ago, and is not loaded."}
      - alert: ZipperSnapshotLate
        expr: time() - max by (table) (zipper_last_loaded_date_seconds) > 60 * 3600
        annotations: {summary: "It is past noon UTC, and {{ $labels.table }} lacks yesterday's snapshot."}
