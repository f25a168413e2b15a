groups:
  - name: onceward-services
    rules:
      # absent() also holds when discovery finds no target at all.
      - alert: OncewardApiDown
        expr: absent(up{job="onceward-api"} == 1)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "No API is up, so no command is accepted."
          runbook: docs/runbook.md#oncewardapidown

      - alert: OncewardProcessorDown
        expr: absent(up{job="onceward-processor"} == 1)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "No processor is up, so no command runs."
          runbook: docs/runbook.md#oncewardprocessordown

      - alert: OncewardConsoleDown
        expr: absent(up{job="onceward-console"} == 1)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "No console is up."
          runbook: docs/runbook.md#oncewardconsoledown

      - alert: OncewardInstanceDown
        expr: up{job=~"onceward-.+"} == 0 and on (job) up{job=~"onceward-.+"} == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} of {{ $labels.job }} is down, while others are up."
          runbook: docs/runbook.md#oncewardinstancedown

      - alert: OncewardDatabaseUnreachable
        expr: onceward_database_up == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "PostgreSQL does not answer {{ $labels.instance }}, or takes no writes."
          runbook: docs/runbook.md#oncewarddatabaseunreachable

      # The lag is NaN then, which fails every comparison. It is also NaN without the database.
      - alert: OncewardKafkaUnreachable
        expr: count(onceward_consumer_lag and on (instance) onceward_database_up == 1) unless count(onceward_consumer_lag >= 0)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "Kafka answers no processor, so commands wait in the database."
          runbook: docs/runbook.md#oncewardkafkaunreachable

      - alert: OncewardBacklogUnknown
        expr: absent(onceward_commands_unfinished{state="pending"} >= 0)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "No service reports the unfinished commands, so the alerts about them cannot fire."
          runbook: docs/runbook.md#oncewardbacklogunknown

  - name: onceward-commands
    rules:
      # Each service reports the whole database, hence max.
      - alert: OncewardCommandsParked
        expr: max(onceward_commands_unfinished{state="parked"}) > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "Parked commands wait for an operator: {{ $value }}."
          runbook: docs/runbook.md#oncewardcommandsparked

      # The window keeps a command that moves between states from slipping between this alert and the next.
      # It is shorter than `for`, so an old command that an operator retries sets off neither.
      - alert: OncewardCommandsAwaitVerification
        expr: max(max_over_time(onceward_commands_oldest_seconds{state="awaiting_verification"}[2m])) > 300
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: "A command that is {{ $value | humanizeDuration }} old has an external call whose outcome is unknown."
          runbook: docs/runbook.md#oncewardcommandsawaitverification

      - alert: OncewardCommandsStalled
        expr: max(max_over_time(onceward_commands_oldest_seconds{state=~"pending|calling"}[2m])) > 300
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: "A command is still not final after {{ $value | humanizeDuration }}."
          runbook: docs/runbook.md#oncewardcommandsstalled

      - alert: OncewardHandlerFailing
        expr: >-
          sum by (type) (rate(onceward_attempts_failed_total[5m]))
          > 0.05 * sum by (type) (rate(onceward_commands_entered_total{state=~"succeeded|rejected"}[5m]))
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Attempts at {{ $labels.type }} keep failing."
          runbook: docs/runbook.md#oncewardhandlerfailing

      - alert: OncewardEvidenceContradicted
        expr: max(onceward_commands_contradicted) > 0
        labels:
          severity: critical
        annotations:
          summary: "Commands whose provider's late reply contradicts the record: {{ $value }}."
          runbook: docs/runbook.md#oncewardevidencecontradicted

      - alert: OncewardCommitsLost
        expr: max(onceward_database_losses) > 0
        labels:
          severity: critical
        annotations:
          summary: "The database has lost commits. What the topic still held has been restored, and waits for an operator."
          runbook: docs/runbook.md#oncewardcommitslost

      - alert: OncewardConsumerLagging
        expr: max(onceward_consumer_lag) > 10000
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The processors are {{ $value }} messages behind."
          runbook: docs/runbook.md#oncewardconsumerlagging

      - alert: OncewardDeadLetters
        expr: sum by (fate) (increase(onceward_dead_letters_total[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: "Unreadable messages were {{ $labels.fate }} in the last hour."
          runbook: docs/runbook.md#oncewarddeadletters

  - name: onceward-requests
    rules:
      - alert: OncewardRequestsFailing
        expr: sum by (status) (rate(onceward_refusals_total{status=~"5.."}[2m])) > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The API keeps answering {{ $labels.status }}."
          runbook: docs/runbook.md#oncewardrequestsfailing

      - alert: OncewardBacklogFull
        expr: sum(rate(onceward_refusals_total{status="429"}[2m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A tenant is at its limit of unfinished commands, and its new keys are refused."
          runbook: docs/runbook.md#oncewardbacklogfull
