global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: paystate
    static_configs:
      # Both instances live in the sandbox container's network.
      - targets: ["sandbox:8080", "sandbox:8081"]
