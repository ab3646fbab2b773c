# Run by `promtool test rules`. Each alert is quiet while all is well, and fires once it isn't.
rule_files:
  - rules.yaml
tests:
  - name: a quarter of a second is slow for a small budget, and not for a large one
    interval: 15s
    input_series:
      - series: emptyseat_move_latency_seconds_bucket{game="thulla",level="hard",le="0.025"}
        values: 0+15x60 900x100
      - series: emptyseat_move_latency_seconds_bucket{game="thulla",level="hard",le="0.25"}
        values: 0+15x160
      - series: emptyseat_move_latency_seconds_bucket{game="thulla",level="hard",le="+Inf"}
        values: 0+15x160
      - series: emptyseat_bot_budget_seconds{game="thulla",level="hard"}
        values: 0.01x160
      - series: emptyseat_move_latency_seconds_bucket{game="carrom",level="master",le="0.025"}
        values: 0+15x60 900x100
      - series: emptyseat_move_latency_seconds_bucket{game="carrom",level="master",le="0.25"}
        values: 0+15x160
      - series: emptyseat_move_latency_seconds_bucket{game="carrom",level="master",le="+Inf"}
        values: 0+15x160
      - series: emptyseat_bot_budget_seconds{game="carrom",level="master"}
        values: 0.2x160
    alert_rule_test:
      - {alertname: EmptyseatMovesSlow, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatMovesSlow
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, game: thulla, level: hard}
            exp_annotations:
              summary: Moves of thulla/hard take far longer than their budget.
              runbook: docs/monitoring.md#emptyseatmovesslow

  - name: one fallback in a thousand moves is borne, and one in ten is not
    interval: 15s
    input_series:
      - series: emptyseat_move_latency_seconds_count{game="thulla",level="hard"}
        values: 0+1000x160
      - series: emptyseat_fallback_moves_total{game="thulla",level="hard",cause="deadline"}
        values: 0+1x60 160+100x100
    alert_rule_test:
      - {alertname: EmptyseatFallbacks, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatFallbacks
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, game: thulla, level: hard}
            exp_annotations:
              summary: Over 1% of the moves of thulla/hard are defaults.
              runbook: docs/monitoring.md#emptyseatfallbacks

  - name: a level loses its last worker
    interval: 15s
    input_series:
      - series: emptyseat_bot_built_in{game="thulla",level="hard"}
        values: 1x160
      - series: emptyseat_worker_serving{game="thulla",level="hard",instance="a"}
        values: 1x20 stale
      - series: emptyseat_worker_serving{game="thulla",level="hard",instance="b"}
        values: 1x60 stale
    alert_rule_test:
      - {alertname: EmptyseatLevelHasNoWorker, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatLevelHasNoWorker
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, game: thulla, level: hard}
            exp_annotations:
              summary: Nobody serves thulla/hard.
              runbook: docs/monitoring.md#emptyseatlevelhasnoworker

  - name: an outside bot has no worker metrics, and is missed only when tables miss it
    interval: 15s
    input_series:
      - series: emptyseat_bot_built_in{game="thulla",level="mine"}
        values: "0x160"
      - series: emptyseat_fallback_moves_total{game="thulla",level="mine",cause="no_worker"}
        values: 0x60 0+15x100
    alert_rule_test:
      - {alertname: EmptyseatLevelHasNoWorker, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatLevelHasNoWorker
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, game: thulla, level: mine}
            exp_annotations:
              summary: Nobody serves thulla/mine.
              runbook: docs/monitoring.md#emptyseatlevelhasnoworker

  - name: full workers begin to give up half their thinking, which demand still counts
    interval: 15s
    input_series:
      - series: emptyseat_worker_busy_seconds_total{game="thulla",level="hard"}
        values: 0+15x160
      - series: emptyseat_worker_forgone_seconds_total{game="thulla",level="hard"}
        values: 0x60 0+15x100
    alert_rule_test:
      - {alertname: EmptyseatSearchesShortened, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatSearchesShortened
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, game: thulla, level: hard}
            exp_annotations:
              summary: Workers of thulla/hard give up over a quarter of their thinking.
              runbook: docs/monitoring.md#emptyseatsearchesshortened
    promql_expr_test:
      - expr: sum(level:emptyseat_worker_demand:rate2m)
        eval_time: 35m
        exp_samples: [value: 2]

  - name: a takeover is no cause for alarm, but shards left unowned are
    interval: 15s
    input_series:
      - series: emptyseat_shards{instance="a"}
        values: 64x160
      - series: emptyseat_shards_owned{instance="a"}
        values: 32x160
      - series: emptyseat_shards_owned{instance="b"}
        values: 32x19 0 32x39 0x100
    alert_rule_test:
      - {alertname: EmptyseatShardsUnowned, eval_time: 5m, exp_alerts: []}
      - {alertname: EmptyseatShardsUnowned, eval_time: 14m, exp_alerts: []}
      - alertname: EmptyseatShardsUnowned
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Some shards have no coordinator, so their tables have stopped.
              runbook: docs/monitoring.md#emptyseatshardsunowned

  - name: every coordinator goes
    interval: 15s
    input_series:
      - series: emptyseat_shards
        values: 64x60 stale
      - series: emptyseat_shards_owned
        values: 64x60 stale
    alert_rule_test:
      - {alertname: EmptyseatShardsUnowned, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatShardsUnowned
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Some shards have no coordinator, so their tables have stopped.
              runbook: docs/monitoring.md#emptyseatshardsunowned

  - name: tables stall
    interval: 15s
    input_series:
      - series: emptyseat_stalled_tables
        values: 0x60 3x100
    alert_rule_test:
      - {alertname: EmptyseatTablesStalled, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatTablesStalled
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Tables have waited over 30 s on the service.
              runbook: docs/monitoring.md#emptyseattablesstalled

  - name: a stored table can't be read
    interval: 15s
    input_series:
      - series: emptyseat_set_aside_tables
        values: 0x60 1x100
    alert_rule_test:
      - {alertname: EmptyseatTablesSetAside, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatTablesSetAside
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Some stored tables can't be read.
              runbook: docs/monitoring.md#emptyseattablessetaside

  - name: tables near the limit
    interval: 15s
    input_series:
      - series: emptyseat_table_limit
        values: 10000x160
      - series: emptyseat_live_tables
        values: 7000x60 9000x100
    alert_rule_test:
      - {alertname: EmptyseatNearTableLimit, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatNearTableLimit
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: The coordinators hold over 80% of the tables that they accept.
              runbook: docs/monitoring.md#emptyseatneartablelimit

  - name: the store fills
    interval: 15s
    input_series:
      - series: emptyseat_store_used_bytes{instance="a",bucket="finished"}
        values: 600x60 700x140
      - series: emptyseat_store_used_bytes{instance="a",bucket="tables"}
        values: 100x200
      - series: emptyseat_store_used_bytes{instance="b",bucket="finished"}
        values: 600x60 700x140
      - series: emptyseat_store_limit_bytes{instance="a"}
        values: 1000x200
      - series: emptyseat_store_limit_bytes{instance="b"}
        values: 1000x200
      - series: emptyseat_store_has_room{instance="a"}
        values: 1x140 0x60
    alert_rule_test:
      - {alertname: EmptyseatStoreFilling, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatStoreFilling
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 75% of the store's quota is in use.
              runbook: docs/monitoring.md#emptyseatstorefilling
      - {alertname: EmptyseatStoreFull, eval_time: 30m, exp_alerts: []}
      - alertname: EmptyseatStoreFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The store has no room for new tables.
              runbook: docs/monitoring.md#emptyseatstorefull

  - name: a coordinator doesn't know the store's quota
    interval: 15s
    input_series:
      - series: emptyseat_store_used_bytes{instance="c",bucket="finished"}
        values: 900x200
      - series: emptyseat_store_limit_bytes{instance="c"}
        values: "0x200"
      - series: emptyseat_store_has_room{instance="c"}
        values: 1x200
    alert_rule_test:
      - {alertname: EmptyseatStoreFilling, eval_time: 30m, exp_alerts: []}
      - {alertname: EmptyseatStoreQuotaUnknown, eval_time: 5m, exp_alerts: []}
      - alertname: EmptyseatStoreQuotaUnknown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A coordinator doesn't know the store's quota, so nothing stops it filling.
              runbook: docs/monitoring.md#emptyseatstorequotaunknown

  - name: NATS is restarted without syncing
    interval: 15s
    input_series:
      - series: emptyseat_store_synced{instance="a"}
        values: 0 1x60 0x100
    alert_rule_test:
      - {alertname: EmptyseatStoreNotSynced, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatStoreNotSynced
        eval_time: 18m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: NATS isn't known to sync each write, so a power cut could lose moves.
              runbook: docs/monitoring.md#emptyseatstorenotsynced

  - name: one coordinator of two loses the dealer
    interval: 15s
    input_series:
      - series: emptyseat_dealer_reachable{instance="a"}
        values: 1x160
      - series: emptyseat_dealer_reachable{instance="b"}
        values: 1x60 0x100
    alert_rule_test:
      - {alertname: EmptyseatDealerUnreachable, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatDealerUnreachable
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A coordinator can't use the dealer, so its tables get no new hands.
              runbook: docs/monitoring.md#emptyseatdealerunreachable

  - name: the dealer's calls begin to fail
    interval: 15s
    input_series:
      - series: emptyseat_dealer_calls_total{method="Open",status="OK"}
        values: 0+15x160
      - series: emptyseat_dealer_calls_total{method="Open",status="UNAVAILABLE"}
        values: 0x60 0+15x100
    alert_rule_test:
      - {alertname: EmptyseatDealerErrors, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatDealerErrors
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 5% of the dealer's calls fail.
              runbook: docs/monitoring.md#emptyseatdealererrors

  - name: an idle gateway is a gateway, until it goes
    interval: 15s
    input_series:
      - series: emptyseat_gateway_connections
        values: 0x60 stale
    alert_rule_test:
      - {alertname: EmptyseatNoGateway, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatNoGateway
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No gateway is running, so nobody can get in.
              runbook: docs/monitoring.md#emptyseatnogateway

  - name: timers begin to fire late
    interval: 15s
    input_series:
      - series: emptyseat_event_loop_lag_seconds_bucket{job="gateway",instance="a",le="0.01"}
        values: 0+15x60 900x100
      - series: emptyseat_event_loop_lag_seconds_bucket{job="gateway",instance="a",le="0.5"}
        values: 0+15x160
      - series: emptyseat_event_loop_lag_seconds_bucket{job="gateway",instance="a",le="+Inf"}
        values: 0+15x160
    alert_rule_test:
      - {alertname: EmptyseatEventLoopLag, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatEventLoopLag
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, job: gateway, instance: a}
            exp_annotations:
              summary: The gateway at a is short of CPU.
              runbook: docs/monitoring.md#emptyseateventlooplag

  - name: archivers lose their database, and then vanish
    interval: 15s
    input_series:
      - series: emptyseat_archive_database_up
        values: 1x60 0x40 stale
    alert_rule_test:
      - {alertname: EmptyseatArchiveUnavailable, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatArchiveUnavailable
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No archiver is running with a database that answers, so results are held up.
              runbook: docs/monitoring.md#emptyseatarchiveunavailable
      - alertname: EmptyseatArchiveUnavailable
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No archiver is running with a database that answers, so results are held up.
              runbook: docs/monitoring.md#emptyseatarchiveunavailable

  - name: finished tables pile up
    interval: 15s
    input_series:
      - series: emptyseat_archive_backlog_tables
        values: 100x60 5000x100
    alert_rule_test:
      - {alertname: EmptyseatArchiveBehind, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatArchiveBehind
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Finished tables are piling up, or none is being archived.
              runbook: docs/monitoring.md#emptyseatarchivebehind

  - name: a few tables wait for a database that answers and takes no writes
    interval: 15s
    input_series:
      - series: emptyseat_archive_backlog_tables
        values: 3x160
      - series: emptyseat_archived_tables_total
        values: 0+5x60 300x100
    alert_rule_test:
      - {alertname: EmptyseatArchiveBehind, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatArchiveBehind
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Finished tables are piling up, or none is being archived.
              runbook: docs/monitoring.md#emptyseatarchivebehind

  - name: a finished table can't be archived
    interval: 15s
    input_series:
      - series: emptyseat_archive_set_aside_tables
        values: 0x60 1x100
    alert_rule_test:
      - {alertname: EmptyseatTableNotArchived, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatTableNotArchived
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Some finished tables can't be archived, and so have no result.
              runbook: docs/monitoring.md#emptyseattablenotarchived

  - name: the webhook's address is dead
    interval: 15s
    input_series:
      - series: emptyseat_webhook_wait_seconds
        values: 1x60 15+15x100
    alert_rule_test:
      - {alertname: EmptyseatWebhookFailing, eval_time: 15m, exp_alerts: []}
      - alertname: EmptyseatWebhookFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A result has waited over 5 minutes for the studio's webhook to take it.
              runbook: docs/monitoring.md#emptyseatwebhookfailing
