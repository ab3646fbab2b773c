# The whole stack on one machine, with Prometheus and Grafana. docs/deploy.md says how to run it.
name: emptyseat

x-settings: &settings
  EMPTYSEAT_NATS_URL: nats://nats:4222
  EMPTYSEAT_OPS_PORT: 9100
  # Keep it equal to max_file_store in nats.conf.
  EMPTYSEAT_STORE_BYTES: "19327352832"

x-service: &service
  image: emptyseat:dev
  pull_policy: never
  depends_on: [nats]
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-worker: &worker
  <<: *service
  cpus: 1.5
  networks:
    # One name for all of them, by which Prometheus finds them.
    default: {aliases: [worker]}

services:
  nats:
    image: nats:2.15.1-alpine
    command: [nats-server, --config, /etc/nats/nats.conf]
    environment:
      NATS_NAME: nats
      # The passwords, made by `make deploy-files`.
      NATS_PASSWORD_DEALER: ${NATS_PASSWORD_DEALER:?}
      NATS_PASSWORD_COORDINATOR: ${NATS_PASSWORD_COORDINATOR:?}
      NATS_PASSWORD_GATEWAY: ${NATS_PASSWORD_GATEWAY:?}
      NATS_PASSWORD_ARCHIVER: ${NATS_PASSWORD_ARCHIVER:?}
      NATS_PASSWORD_CALLER: ${NATS_PASSWORD_CALLER:?}
      NATS_PASSWORD_WORKER_CARROM: ${NATS_PASSWORD_WORKER_CARROM:?}
      NATS_PASSWORD_WORKER_EUCHRE: ${NATS_PASSWORD_WORKER_EUCHRE:?}
      NATS_PASSWORD_WORKER_TAROT: ${NATS_PASSWORD_WORKER_TAROT:?}
      NATS_PASSWORD_WORKER_THULLA: ${NATS_PASSWORD_WORKER_THULLA:?}
      # The end of the passwords.
    restart: unless-stopped
    tmpfs: [/var/run/nats]
    volumes:
      - ./kubernetes/base/nats:/etc/nats:ro
      - tables:/data

  dealer:
    <<: *service
    command: [dealer]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: dealer
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_DEALER:?}
      EMPTYSEAT_DEALER_TOKEN: ${EMPTYSEAT_DEALER_TOKEN:?}

  coordinator:
    <<: *service
    command: [coordinator]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: coordinator
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_COORDINATOR:?}
      EMPTYSEAT_OUTSIDE_BOT: ${EMPTYSEAT_OUTSIDE_BOT:-}
      EMPTYSEAT_DEALER: dns:///dealer:50051
      EMPTYSEAT_DEALER_TOKEN: ${EMPTYSEAT_DEALER_TOKEN:?}

  gateway:
    <<: *service
    command: [gateway]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: gateway
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_GATEWAY:?}
      EMPTYSEAT_API_KEY: ${EMPTYSEAT_API_KEY:?}
      EMPTYSEAT_TOKEN_SECRET: ${EMPTYSEAT_TOKEN_SECRET:?}

  archiver:
    <<: *service
    command: [archiver]
    depends_on: [nats, postgres]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: archiver
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_ARCHIVER:?}
      EMPTYSEAT_DATABASE: postgresql://emptyseat@postgres:5432/emptyseat
      PGPASSWORD: ${POSTGRES_PASSWORD:?}
      EMPTYSEAT_WEBHOOK_URL: ${EMPTYSEAT_WEBHOOK_URL:-}
      EMPTYSEAT_WEBHOOK_SECRET: ${EMPTYSEAT_WEBHOOK_SECRET:-}

  postgres:
    image: postgres:17-alpine
    command: [docker-entrypoint.sh, postgres]
    environment:
      POSTGRES_USER: emptyseat
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    restart: unless-stopped
    volumes:
      - archive:/var/lib/postgresql/data

  # The workers, made by `make deploy-files`.
  worker-carrom:
    <<: *worker
    command: [worker, --game, "carrom", --level, "all"]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: worker-carrom
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_WORKER_CARROM:?}

  worker-euchre:
    <<: *worker
    command: [worker, --game, "euchre", --level, "all"]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: worker-euchre
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_WORKER_EUCHRE:?}

  worker-tarot:
    <<: *worker
    command: [worker, --game, "tarot", --level, "all"]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: worker-tarot
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_WORKER_TAROT:?}

  worker-thulla:
    <<: *worker
    command: [worker, --game, "thulla", --level, "all"]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: worker-thulla
      EMPTYSEAT_NATS_PASSWORD: ${NATS_PASSWORD_WORKER_THULLA:?}
  # The end of the workers.

  prometheus:
    image: prom/prometheus:v3.5.0
    command: [--config.file=/etc/prometheus/prometheus.yaml, --storage.tsdb.path=/prometheus]
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - metrics:/prometheus

  grafana:
    image: grafana/grafana:12.3.1
    ports: ["127.0.0.1:3000:3000"]
    restart: unless-stopped
    # Anyone on this machine may look, and there is no administrator whose password to guess.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/emptyseat.json
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/prometheus.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/emptyseat.yaml:ro
      - ./grafana/emptyseat.json:/etc/grafana/dashboards/emptyseat.json:ro

volumes:
  tables:
  archive:
  metrics:
