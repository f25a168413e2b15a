name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  verify:
    name: JDK ${{ matrix.java }}, ${{ matrix.servers }} servers
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
        servers: [embedded, container]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: ./mvnw -B verify ${{ matrix.servers == 'container' && '-Pcontainers' || '' }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs-${{ matrix.java }}-${{ matrix.servers }}
          retention-days: 7
          path: |
            system-tests/target/logs
            **/target/*-reports

  compose:
    name: Compose
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      COMPOSE_PROFILES: monitoring,gateway,redis
      ONCEWARD_REDIS_ENABLED: "true"
    defaults:
      run:
        # Naming it switches pipefail on.
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker compose up --build --wait --wait-timeout 300
      - name: An order takes effect once, through the API and through the gateway
        run: |
          token=$(docker compose exec -T issuer onceward token)
          order() {
            curl -sS -o "$RUNNER_TEMP/$1.json" -w '%{http_code}' "http://127.0.0.1:$1/orders" \
              -H "Authorization: Bearer $token" -H 'Idempotency-Key: smoke' -H 'Prefer: wait=25' \
              --json '{"customerId":"c-42","items":[{"sku":"A1","quantity":2}]}'
          }
          test "$(order 8080)" = 201
          test "$(order 8000)" = 200
          cmp "$RUNNER_TEMP/8080.json" "$RUNNER_TEMP/8000.json"
          test "$(docker compose exec -T postgres psql -U onceward -Atc 'select count(*) from orders')" = 1
      - name: The link signs in to the console
        run: |
          link=$(docker compose exec -T issuer onceward console)
          end=$(curl -fsSL -c "$RUNNER_TEMP/cookies" -H 'Accept: text/html' -o /dev/null -w '%{url_effective}' "$link")
          test "$end" = http://127.0.0.1:8090/
      - name: No service of ours runs as root
        run: |
          for service in issuer api processor console gateway; do
            test "$(docker compose exec -T "$service" id -u)" = 10001
          done
      - if: failure()
        run: docker compose logs --no-color
      - if: always()
        run: docker compose down --volumes
