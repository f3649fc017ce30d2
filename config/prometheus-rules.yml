# Millrace's own alerts, as Prometheus rules with the same default limits. Name this file under rule_files.
groups:
  - name: millrace
    rules:
      - alert: MillraceSilentSource
        expr: millrace_source_silent_seconds >= 3600
        labels: {severity: warning, kind: silent-source}
        annotations:
          summary: "The source {{ $labels.processor }} has brought nothing for {{ $value | humanizeDuration }}."

      - alert: MillraceOldQueue
        expr: millrace_queue_age_seconds >= 900
        labels: {severity: warning, kind: old-queue}
        annotations:
          summary: "Data has waited {{ $value | humanizeDuration }} for {{ $labels.to }}."

      - alert: MillraceFailures
        expr: >
          millrace_processor_failure_queue_flowfiles > 0
          or increase(millrace_processor_failed_flowfiles_total[5m]) > 0
        labels: {severity: warning, kind: failures}
        annotations:
          summary: "FlowFiles have failed in {{ $labels.processor }}."

      - alert: MillraceLowDisk
        expr: >
          millrace_disk_free_bytes < 0.1 * millrace_disk_size_bytes
          or millrace_disk_free_bytes < millrace_disk_reserve_bytes
        labels: {severity: critical, kind: low-disk}
        annotations:
          summary: "The disk of {{ $labels.folder }} has {{ $value | humanize1024 }}B free."

      - alert: MillraceFailingProcessor
        expr: millrace_processor_failing == 1
        for: 2m
        labels: {severity: critical, kind: dead-destination}
        annotations:
          summary: "The calls of {{ $labels.processor }} are failing."

      - alert: MillraceDeadDestination
        expr: millrace_destination_unanswered_seconds >= 120
        labels: {severity: critical, kind: dead-destination}
        annotations:
          summary: "{{ $labels.destination }} has answered no write for {{ $value | humanizeDuration }}."

      - alert: MillraceLoginRenewal
        expr: millrace_login_failing == 1
        labels: {severity: critical, kind: login-renewal}
        annotations:
          summary: "The login of {{ $labels.principal }} cannot be renewed."

      # Every node of a cluster raises these two about the same node, hence the max.
      - alert: MillraceLostNode
        expr: max by (job, subject) (millrace_alert_firing{kind="lost-node"}) == 1
        labels: {severity: critical, kind: lost-node}
        annotations:
          summary: "The node {{ $labels.subject }} is lost."

      - alert: MillraceStaleFlow
        expr: max by (job, subject) (millrace_alert_firing{kind="stale-flow"}) == 1
        for: 2m
        labels: {severity: warning, kind: stale-flow}
        annotations:
          summary: "The node {{ $labels.subject }} cannot run the cluster's latest flow."

      - alert: MillraceCutOff
        expr: millrace_alert_firing{kind="cut-off"} == 1
        labels: {severity: critical, kind: cut-off}
        annotations:
          summary: "The node {{ $labels.instance }} is cut off from its cluster."

      # The one alert that a node cannot send itself. It expects the scrape job to be called millrace.
      - alert: MillraceDown
        expr: up{job="millrace"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The node {{ $labels.instance }} does not answer."
