# Onceward on one machine, for trying it out. See docs/deploying.md.
#
#   docker compose up --build --wait
#   docker compose exec issuer onceward token
#   docker compose exec issuer onceward console
name: onceward

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # A processor waits up to 30 s for its external calls.
  stop_grace_period: 40s

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 3m

x-heap: &heap
  JAVA_TOOL_OPTIONS: -Xmx512m

x-database: &database
  SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/onceward
  SPRING_DATASOURCE_USERNAME: onceward
  SPRING_DATASOURCE_PASSWORD: &password ${POSTGRES_PASSWORD:-onceward}

x-kafka: &kafka
  SPRING_KAFKA_BOOTSTRAP_SERVERS: kafka:9092

x-tokens: &tokens
  SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_ISSUER_URI: urn:onceward:local
  SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_AUDIENCES: onceward
  SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_JWK_SET_URI: http://issuer:8070/keys

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=512MB, -c, max_wal_size=2GB]
    shm_size: 256m
    environment:
      POSTGRES_DB: onceward
      POSTGRES_USER: onceward
      POSTGRES_PASSWORD: *password
    volumes:
      # From 18 on, the image keeps its data in 18/docker below this folder.
      - postgres:/var/lib/postgresql
    healthcheck:
      <<: *health
      # Over TCP: while the image sets up a new database, a passing server answers on the Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=onceward]

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      CLUSTER_ID: T25jZXdhcmRDb21wb3NlLg
      KAFKA_HEAP_OPTS: -Xmx512m
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://0.0.0.0:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      <<: *health
      # Each check starts a JVM.
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 20s
      timeout: 20s

  # Stands in for your identity provider, with a key that it makes at its first start. It holds the command line too.
  issuer:
    <<: *service
    build:
      context: .
      args: {MODULE: ops/dev}
    command:
      - issuer
      - --listen=0.0.0.0
      - --port=8070
      - --address=http://127.0.0.1:${ISSUER_PORT:-8070}
      - --console=http://127.0.0.1:${CONSOLE_PORT:-8090}
    environment:
      <<: [*database, *kafka]
    ports: ["127.0.0.1:${ISSUER_PORT:-8070}:8070"]
    volumes:
      - issuer:/home/onceward/.onceward
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:8070/keys"]

  api:
    <<: *service
    build:
      context: .
      args: {MODULE: command-api}
    environment:
      <<: [*heap, *database, *kafka, *tokens]
      SERVER_PORT: 8080
      MANAGEMENT_SERVER_PORT: 8081
      ONCEWARD_OPENAPI_ENABLED: "true"
      ONCEWARD_REDIS_ENABLED: ${ONCEWARD_REDIS_ENABLED:-false}
      SPRING_DATA_REDIS_HOST: redis
      SPRING_DATA_REDIS_PORT: 6379
    ports: ["127.0.0.1:${API_PORT:-8080}:8080"]
    depends_on:
      postgres: {condition: service_healthy}
      issuer: {condition: service_healthy}
      kafka: {condition: service_started}
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:8081/actuator/health/readiness"]

  processor:
    <<: *service
    build:
      context: .
      args: {MODULE: command-processor}
    environment:
      <<: [*heap, *database, *kafka]
      MANAGEMENT_SERVER_PORT: 8082
    depends_on:
      postgres: {condition: service_healthy}
      kafka: {condition: service_started}
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:8082/actuator/health/readiness"]

  console:
    <<: *service
    build:
      context: .
      args: {MODULE: ops/console}
    environment:
      <<: [*heap, *database, *tokens]
      SERVER_PORT: 8090
      MANAGEMENT_SERVER_PORT: 8083
      SPRING_SECURITY_OAUTH2_CLIENT_REGISTRATION_ONCEWARD_CLIENT_ID: onceward-console
      # The browser opens the first address, and the container the other two.
      SPRING_SECURITY_OAUTH2_CLIENT_PROVIDER_ONCEWARD_AUTHORIZATION_URI: http://127.0.0.1:${ISSUER_PORT:-8070}/authorize
      SPRING_SECURITY_OAUTH2_CLIENT_PROVIDER_ONCEWARD_TOKEN_URI: http://issuer:8070/token
      SPRING_SECURITY_OAUTH2_CLIENT_PROVIDER_ONCEWARD_JWK_SET_URI: http://issuer:8070/keys
    ports: ["127.0.0.1:${CONSOLE_PORT:-8090}:8090"]
    depends_on:
      postgres: {condition: service_healthy}
      issuer: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:8083/actuator/health/readiness"]

  gateway:
    <<: *service
    profiles: [gateway]
    build:
      context: .
      args: {MODULE: ops/gateway}
    environment:
      <<: *heap
      SERVER_PORT: 8000
      MANAGEMENT_SERVER_PORT: 8084
      ONCEWARD_GATEWAY_API: http://api:8080
    ports: ["127.0.0.1:${GATEWAY_PORT:-8000}:8000"]
    depends_on:
      api: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:8084/actuator/health/readiness"]

  # Nothing in it is worth keeping.
  redis:
    image: redis:8
    restart: unless-stopped
    profiles: [redis]
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, volatile-ttl]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    profiles: [monitoring]
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./ops/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]

  grafana:
    image: grafana/grafana:12.3.1
    restart: unless-stopped
    profiles: [monitoring]
    environment:
      # Anyone may look, and the well-known first password opens nothing.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./ops/grafana/provisioning:/etc/grafana/provisioning:ro
      - grafana:/var/lib/grafana
    depends_on:
      prometheus: {condition: service_started}
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]

volumes:
  postgres:
  kafka:
  issuer:
  prometheus:
  grafana:
