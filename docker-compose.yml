# Zipper with its services on one machine, at the ports of `zipper local`. See docs/deployment.md.
#   DW_PASSWORD=... docker compose up --build --wait
name: zipper

x-patience: &patience {interval: 10s, timeout: 10s, retries: 6, start_period: 120s}
x-probe: &probe 'exec 3<>/dev/tcp/127.0.0.1/$$1 && printf "GET $$2 HTTP/1.0\r\n\r\n" >&3 && head -1 <&3 | grep -q " 200"'
x-zipper: &zipper
  build: {context: ., target: zipper}
  user: "10001"
  environment:
    DW_PASSWORD: &password ${DW_PASSWORD:?Set DW_PASSWORD to a password for the warehouse}
  volumes:
    - ./connect/zipper.yaml:/etc/zipper/connect/zipper.yaml:ro
    - ./schemas:/etc/zipper/schemas:ro
    - zipper:/var/lib/zipper

services:
  kafka:
    image: apache/kafka:4.4.0
    user: appuser
    restart: unless-stopped
    stop_grace_period: 1m
    ports: ["127.0.0.1:19092:19092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      CLUSTER_ID: emlwcGVyLWNvbXBvc2UtMQ
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:9092,CONTROLLER://:9093,HOST://:19092
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,HOST://127.0.0.1:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT,HOST:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      # With no replica to fall back on, a power loss could otherwise keep half of a transaction.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      # A stack that is off for weeks must not read its topics from the start again.
      KAFKA_OFFSETS_RETENTION_MINUTES: 2147483647
      # A transaction that ends while its partition has no leader loses its marker, so the one broker keeps them all.
      KAFKA_CONTROLLED_SHUTDOWN_ENABLE: "false"
    healthcheck:
      <<: *patience
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:9092"]

  registry:
    image: confluentinc/cp-schema-registry:8.3.2
    user: appuser
    restart: unless-stopped
    depends_on: {kafka: &healthy {condition: service_healthy}}
    ports: ["127.0.0.1:18081:8081"]
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:9092
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: 1
      # Zipper judges a change of columns itself, and holds the snapshot if it must.
      SCHEMA_REGISTRY_SCHEMA_COMPATIBILITY_LEVEL: none
    healthcheck:
      <<: *patience
      test: [CMD, bash, -c, *probe, probe, "8081", /subjects]

  connect:
    build: {context: ., target: connect}
    user: appuser
    restart: unless-stopped
    depends_on: {kafka: *healthy, registry: *healthy, postgres: *healthy}
    ports: ["127.0.0.1:18083:8083"]
    environment:
      CONNECT_BOOTSTRAP_SERVERS: kafka:9092
      CONNECT_REST_ADVERTISED_HOST_NAME: connect
      CONNECT_GROUP_ID: connect
      CONNECT_CONFIG_STORAGE_TOPIC: _connect-config
      CONNECT_OFFSET_STORAGE_TOPIC: _connect-offset
      CONNECT_STATUS_STORAGE_TOPIC: _connect-status
      CONNECT_CONFIG_STORAGE_REPLICATION_FACTOR: 1
      CONNECT_OFFSET_STORAGE_REPLICATION_FACTOR: 1
      CONNECT_STATUS_STORAGE_REPLICATION_FACTOR: 1
      CONNECT_KEY_CONVERTER: org.apache.kafka.connect.converters.ByteArrayConverter
      CONNECT_VALUE_CONVERTER: org.apache.kafka.connect.converters.ByteArrayConverter
      CONNECT_PLUGIN_PATH: /usr/share/java,/usr/share/zipper-plugins
      # A snapshot counts as loaded once the sink has committed its offsets.
      CONNECT_OFFSET_FLUSH_INTERVAL_MS: 200
    healthcheck:
      <<: *patience
      test: [CMD, bash, -c, *probe, probe, "8083", /health]

  postgres:
    image: postgres:18.6
    user: postgres
    restart: unless-stopped
    ports: ["127.0.0.1:15432:5432"]
    volumes: ["postgres:/var/lib/postgresql"]
    environment:
      POSTGRES_USER: zipper
      POSTGRES_PASSWORD: *password
    healthcheck:
      <<: *patience
      test: [CMD, pg_isready, --host=127.0.0.1, --username=zipper]

  setup:
    <<: *zipper
    depends_on: {connect: *healthy}
    command: [setup, -c, /etc/zipper/connect/zipper.yaml]

  zipper:
    <<: *zipper
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on: {setup: {condition: service_completed_successfully}}
    ports: ["127.0.0.1:18080:18080"]
    command: [serve, -c, /etc/zipper/connect/zipper.yaml, --state-dir, /var/lib/zipper/state, --http, "0.0.0.0:18080"]
    healthcheck:
      <<: *patience
      test: [CMD, bash, -c, *probe, probe, "18080", /readyz]

volumes:
  kafka:
  postgres:
  zipper:
