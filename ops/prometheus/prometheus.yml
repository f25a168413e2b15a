# The targets are those of docker-compose.yml. Elsewhere, list every instance and keep the jobs' names.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: onceward-api
    metrics_path: /actuator/prometheus
    static_configs:
      - targets: ["api:8081"]
  - job_name: onceward-processor
    metrics_path: /actuator/prometheus
    static_configs:
      - targets: ["processor:8082"]
  - job_name: onceward-console
    metrics_path: /actuator/prometheus
    static_configs:
      - targets: ["console:8083"]
