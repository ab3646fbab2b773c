# Every rule keeps `namespace`, so that one deployment's health can't hide another's trouble.
groups:
  - name: emptyseat-recording
    rules:
      # `absent` can't say which deployment is missing, so remember those of the past day. With none
      # at all, there is one without a name.
      - record: namespace:emptyseat_services:seen1d
        expr: >-
          group by (namespace) (present_over_time(emptyseat_event_loop_lag_seconds_count[1d]))
          or on () vector(1)
      - record: level:emptyseat_moves:rate5m
        expr: sum by (namespace, game, level) (rate(emptyseat_move_latency_seconds_count[5m]))
      - record: level_le:emptyseat_move_latency_seconds_bucket:rate5m
        expr: sum by (namespace, game, level, le) (rate(emptyseat_move_latency_seconds_bucket[5m]))
      - record: level:emptyseat_move_latency_seconds:p50_5m
        expr: histogram_quantile(0.5, level_le:emptyseat_move_latency_seconds_bucket:rate5m)
      - record: level:emptyseat_move_latency_seconds:p99_5m
        expr: histogram_quantile(0.99, level_le:emptyseat_move_latency_seconds_bucket:rate5m)
      - record: level:emptyseat_move_allowance_seconds:max
        expr: 2 * max by (namespace, game, level) (emptyseat_bot_budget_seconds) + 0.1
      - record: level_cause:emptyseat_fallback_moves:rate5m
        expr: sum by (namespace, game, level, cause) (rate(emptyseat_fallback_moves_total[5m]))
      - record: level:emptyseat_fallback_moves:ratio_rate5m
        expr: >-
          sum by (namespace, game, level) (level_cause:emptyseat_fallback_moves:rate5m)
          / level:emptyseat_moves:rate5m
      # Busy time alone stops rising once workers shorten their searches, so add what they gave up.
      - record: level:emptyseat_worker_demand:rate2m
        expr: >-
          sum by (namespace, game, level) (rate(emptyseat_worker_busy_seconds_total[2m])
          + rate(emptyseat_worker_forgone_seconds_total[2m]))
      - record: instance:emptyseat_event_loop_lag_seconds:p99_5m
        expr: histogram_quantile(0.99, rate(emptyseat_event_loop_lag_seconds_bucket[5m]))

  - name: emptyseat-alerts
    rules:
      - alert: EmptyseatMovesSlow
        expr: >-
          level:emptyseat_move_latency_seconds:p99_5m > level:emptyseat_move_allowance_seconds:max
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Moves of {{ $labels.game }}/{{ $labels.level }} take far longer than their budget.
          runbook: docs/monitoring.md#emptyseatmovesslow
      - alert: EmptyseatFallbacks
        expr: level:emptyseat_fallback_moves:ratio_rate5m > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of the moves of {{ $labels.game }}/{{ $labels.level }} are defaults.
          runbook: docs/monitoring.md#emptyseatfallbacks
      - alert: EmptyseatLevelHasNoWorker
        expr: >-
          max by (namespace, game, level) (emptyseat_bot_built_in == 1)
          unless max by (namespace, game, level) (emptyseat_worker_serving == 1)
          or sum by (namespace, game, level)
          (rate(emptyseat_fallback_moves_total{cause="no_worker"}[1m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Nobody serves {{ $labels.game }}/{{ $labels.level }}.
          runbook: docs/monitoring.md#emptyseatlevelhasnoworker
      - alert: EmptyseatSearchesShortened
        expr: >-
          sum by (namespace, game, level) (rate(emptyseat_worker_forgone_seconds_total[2m]))
          / level:emptyseat_worker_demand:rate2m > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Workers of {{ $labels.game }}/{{ $labels.level }} give up over a quarter of their thinking.
          runbook: docs/monitoring.md#emptyseatsearchesshortened
      - alert: EmptyseatShardsUnowned
        expr: >-
          max by (namespace) (emptyseat_shards) - sum by (namespace) (emptyseat_shards_owned) > 0
          or namespace:emptyseat_services:seen1d unless on (namespace) emptyseat_shards
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Some shards have no coordinator, so their tables have stopped.
          runbook: docs/monitoring.md#emptyseatshardsunowned
      - alert: EmptyseatTablesStalled
        expr: sum by (namespace) (emptyseat_stalled_tables) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Tables have waited over 30 s on the service.
          runbook: docs/monitoring.md#emptyseattablesstalled
      - alert: EmptyseatTablesSetAside
        expr: sum by (namespace) (emptyseat_set_aside_tables) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Some stored tables can't be read.
          runbook: docs/monitoring.md#emptyseattablessetaside
      - alert: EmptyseatNearTableLimit
        expr: >-
          sum by (namespace) (emptyseat_live_tables)
          / sum by (namespace) (emptyseat_table_limit) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The coordinators hold over 80% of the tables that they accept.
          runbook: docs/monitoring.md#emptyseatneartablelimit
      # Each coordinator reports the whole store, so take the highest and not the sum.
      - alert: EmptyseatStoreFilling
        expr: >-
          max by (namespace) (sum without (bucket) (emptyseat_store_used_bytes)
          / (emptyseat_store_limit_bytes > 0)) > 0.75
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 75% of the store's quota is in use.
          runbook: docs/monitoring.md#emptyseatstorefilling
      - alert: EmptyseatStoreFull
        expr: max by (namespace) (1 - avg_over_time(emptyseat_store_has_room[2m])) > 0.5
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The store has no room for new tables.
          runbook: docs/monitoring.md#emptyseatstorefull
      - alert: EmptyseatStoreQuotaUnknown
        expr: min by (namespace) (emptyseat_store_limit_bytes) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A coordinator doesn't know the store's quota, so nothing stops it filling.
          runbook: docs/monitoring.md#emptyseatstorequotaunknown
      - alert: EmptyseatStoreNotSynced
        expr: min by (namespace) (emptyseat_store_synced) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: NATS isn't known to sync each write, so a power cut could lose moves.
          runbook: docs/monitoring.md#emptyseatstorenotsynced
      - alert: EmptyseatDealerUnreachable
        expr: min by (namespace) (emptyseat_dealer_reachable) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A coordinator can't use the dealer, so its tables get no new hands.
          runbook: docs/monitoring.md#emptyseatdealerunreachable
      - alert: EmptyseatDealerErrors
        expr: >-
          sum by (namespace) (rate(emptyseat_dealer_calls_total{status!="OK"}[5m]))
          / sum by (namespace) (rate(emptyseat_dealer_calls_total[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of the dealer's calls fail.
          runbook: docs/monitoring.md#emptyseatdealererrors
      - alert: EmptyseatNoGateway
        expr: >-
          namespace:emptyseat_services:seen1d unless on (namespace) emptyseat_gateway_connections
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway is running, so nobody can get in.
          runbook: docs/monitoring.md#emptyseatnogateway
      - alert: EmptyseatArchiveUnavailable
        expr: >-
          max by (namespace) (emptyseat_archive_database_up) == 0
          or group by (namespace) (present_over_time(emptyseat_archive_database_up[1d]))
          unless on (namespace) emptyseat_archive_database_up
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No archiver is running with a database that answers, so results are held up.
          runbook: docs/monitoring.md#emptyseatarchiveunavailable
      - alert: EmptyseatArchiveBehind
        expr: >-
          max by (namespace) (emptyseat_archive_backlog_tables) > 1000
          or max by (namespace) (emptyseat_archive_backlog_tables) > 0
          and sum by (namespace) (rate(emptyseat_archived_tables_total[2m])) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Finished tables are piling up, or none is being archived.
          runbook: docs/monitoring.md#emptyseatarchivebehind
      - alert: EmptyseatTableNotArchived
        expr: max by (namespace) (emptyseat_archive_set_aside_tables) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Some finished tables can't be archived, and so have no result.
          runbook: docs/monitoring.md#emptyseattablenotarchived
      - alert: EmptyseatWebhookFailing
        expr: max by (namespace) (emptyseat_webhook_wait_seconds) > 300
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A result has waited over 5 minutes for the studio's webhook to take it.
          runbook: docs/monitoring.md#emptyseatwebhookfailing
      - alert: EmptyseatEventLoopLag
        expr: instance:emptyseat_event_loop_lag_seconds:p99_5m > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.job }} at {{ $labels.instance }} is short of CPU.
          runbook: docs/monitoring.md#emptyseateventlooplag
