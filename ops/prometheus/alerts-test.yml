# Each case names all the alerts that fire at a time, so it also shows that the others stay silent.
rule_files:
  - alerts.yml

tests:
  - name: a busy, healthy installation is silent
    interval: 1m
    input_series:
      - &api {series: 'up{job="onceward-api", instance="api"}', values: 1x90}
      - &processor {series: 'up{job="onceward-processor", instance="processor"}', values: 1x90}
      - &console {series: 'up{job="onceward-console", instance="console"}', values: 1x90}
      - &unfinished {series: 'onceward_commands_unfinished{state="pending", instance="api"}', values: 3x90}
      - &oldest {series: 'onceward_commands_oldest_seconds{state="pending", instance="api"}', values: 1x90}
      - {series: 'onceward_database_up', values: 1x90}
      - {series: 'onceward_consumer_lag', values: 200x90}
      - {series: 'onceward_commands_unfinished{state="parked"}', values: 0x90}
      - {series: 'onceward_commands_oldest_seconds{state="awaiting_verification"}', values: 20x90}
      - {series: 'onceward_attempts_failed_total{type="a"}', values: 0+1x90}
      - {series: 'onceward_commands_entered_total{type="a", state="succeeded"}', values: 0+100x90}
      - {series: 'onceward_refusals_total{status="400"}', values: 0+9x90}
      - {series: 'onceward_refusals_total{status="503"}', values: 0x20 7x69}
      - {series: 'onceward_dead_letters_total{fate="copied"}', values: 4x90}
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 23m
        exp_samples: []
      - expr: *firing
        eval_time: 30m
        exp_samples: []

  - name: nothing is scraped at all
    interval: 1m
    input_series: []
    promql_expr_test:
      - expr: *firing
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="OncewardApiDown"}', value: 1}
          - {labels: '{alertname="OncewardProcessorDown"}', value: 1}
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - {labels: '{alertname="OncewardApiDown"}', value: 1}
          - {labels: '{alertname="OncewardProcessorDown"}', value: 1}
          - {labels: '{alertname="OncewardConsoleDown"}', value: 1}
          - {labels: '{alertname="OncewardBacklogUnknown"}', value: 1}

  - name: the only API is down
    interval: 1m
    input_series:
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'up{job="onceward-api", instance="api"}', values: 1x9 0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: []
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="OncewardApiDown"}', value: 1}

  - name: the last processor leaves discovery
    interval: 1m
    input_series:
      - *api
      - *console
      - *unfinished
      - *oldest
      - {series: 'up{job="onceward-processor", instance="processor"}', values: 1x9 stale}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: []
      - expr: *firing
        eval_time: 12m
        exp_samples:
          - {labels: '{alertname="OncewardProcessorDown"}', value: 1}

  - name: one processor of two is down
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'up{job="onceward-processor", instance="other"}', values: 0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - {labels: '{alertname="OncewardInstanceDown"}', value: 1}

  - name: the database does not answer
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - {series: 'onceward_database_up{instance="processor"}', values: 0x20}
      - {series: 'onceward_consumer_lag{instance="processor"}', values: NaN+0x20}
      - {series: 'onceward_commands_unfinished{state="pending", instance="api"}', values: NaN+0x20}
      - {series: 'onceward_commands_oldest_seconds{state="pending", instance="api"}', values: NaN+0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="OncewardDatabaseUnreachable"}', value: 1}
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - {labels: '{alertname="OncewardDatabaseUnreachable"}', value: 1}
          - {labels: '{alertname="OncewardBacklogUnknown"}', value: 1}

  - name: Kafka answers one processor, then none
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_database_up{instance="one"}', values: 1x20}
      - {series: 'onceward_consumer_lag{instance="one"}', values: NaN+0x20}
      - {series: 'onceward_consumer_lag{instance="other"}', values: 0x9 NaN+0x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 9m
        exp_samples: []
      - expr: *firing
        eval_time: 13m
        exp_samples:
          - {labels: '{alertname="OncewardKafkaUnreachable"}', value: 1}

  - name: parked commands are counted once, also beside a service that cannot count, until they are retried
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_commands_unfinished{state="parked", instance="api"}', values: 2x9 0x9}
      - {series: 'onceward_commands_unfinished{state="parked", instance="processor"}', values: 2x9 0x9}
      - {series: 'onceward_commands_unfinished{state="parked", instance="cut-off"}', values: NaN+0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="OncewardCommandsParked"}', value: 1}
      - expr: *firing
        eval_time: 10m
        exp_samples: []
    alert_rule_test:
      - alertname: OncewardCommandsParked
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "Parked commands wait for an operator: 2."
              runbook: docs/runbook.md#oncewardcommandsparked

  - name: a command stays pending
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_commands_oldest_seconds{state="pending"}', values: 0+60x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 8m
        exp_samples: []
      - expr: *firing
        eval_time: 9m
        exp_samples:
          - {labels: '{alertname="OncewardCommandsStalled"}', value: 1}

  - name: a command stays calling
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_commands_oldest_seconds{state="calling"}', values: 0+60x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 9m
        exp_samples:
          - {labels: '{alertname="OncewardCommandsStalled"}', value: 1}

  - name: a doubt is not resolved
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_commands_oldest_seconds{state="awaiting_verification"}', values: 0+60x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 8m
        exp_samples: []
      - expr: *firing
        eval_time: 9m
        exp_samples:
          - {labels: '{alertname="OncewardCommandsAwaitVerification"}', value: 1}

  - name: an old command keeps changing its state
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_commands_oldest_seconds{state="pending"}', values: 600 0 720 0 840 0}
      - {series: 'onceward_commands_oldest_seconds{state="awaiting_verification"}', values: 0 660 0 780 0 900}
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - {labels: '{alertname="OncewardCommandsStalled"}', value: 1}
          - {labels: '{alertname="OncewardCommandsAwaitVerification"}', value: 1}

  - name: an old command that is retried and succeeds is no stall
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_commands_oldest_seconds{state="pending"}', values: 0 9000 0x9}
    promql_expr_test:
      - expr: *firing
        eval_time: 3m
        exp_samples: []
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 5m
        exp_samples: []

  - name: a handler fails every time
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_attempts_failed_total{type="a"}', values: 0+1x20}
      - {series: 'onceward_commands_entered_total{type="a", state="succeeded"}', values: 0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 9m
        exp_samples: []
      - expr: *firing
        eval_time: 12m
        exp_samples:
          - {labels: '{alertname="OncewardHandlerFailing"}', value: 1}

  - name: a contradiction and a loss show until they are acknowledged, and a dead letter for an hour
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_commands_contradicted', values: 0x4 1x74 0x10}
      - {series: 'onceward_database_losses', values: 0x4 1x74 0x10}
      - {series: 'onceward_dead_letters_total{fate="copied"}', values: 0x4 1x85}
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - {labels: '{alertname="OncewardEvidenceContradicted"}', value: 1}
          - {labels: '{alertname="OncewardCommitsLost"}', value: 1}
          - {labels: '{alertname="OncewardDeadLetters"}', value: 1}
      - expr: *firing
        eval_time: 75m
        exp_samples:
          - {labels: '{alertname="OncewardEvidenceContradicted"}', value: 1}
          - {labels: '{alertname="OncewardCommitsLost"}', value: 1}
      - expr: *firing
        eval_time: 85m
        exp_samples: []

  - name: the processors stay behind
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_consumer_lag', values: 20000x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 9m
        exp_samples: []
      - expr: *firing
        eval_time: 11m
        exp_samples:
          - {labels: '{alertname="OncewardConsumerLagging"}', value: 1}

  - name: the API keeps refusing
    interval: 1m
    input_series:
      - *api
      - *processor
      - *console
      - *unfinished
      - *oldest
      - {series: 'onceward_refusals_total{status="503"}', values: 0+5x20}
      - {series: 'onceward_refusals_total{status="429"}', values: 0x9 0+5x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 7m
        exp_samples:
          - {labels: '{alertname="OncewardRequestsFailing"}', value: 1}
      - expr: *firing
        eval_time: 17m
        exp_samples:
          - {labels: '{alertname="OncewardRequestsFailing"}', value: 1}
          - {labels: '{alertname="OncewardBacklogFull"}', value: 1}
