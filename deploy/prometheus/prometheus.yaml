# For compose. Each name is looked up in DNS, which finds every replica.
global:
  scrape_interval: 5s
  evaluation_interval: 5s
rule_files:
  - rules.yaml
scrape_configs:
  - job_name: dealer
    dns_sd_configs:
      - {names: [dealer], type: A, port: 9100}
    relabel_configs: &namespace
      - {target_label: namespace, replacement: emptyseat}
  - job_name: coordinator
    dns_sd_configs:
      - {names: [coordinator], type: A, port: 9100}
    relabel_configs: *namespace
  - job_name: gateway
    dns_sd_configs:
      - {names: [gateway], type: A, port: 9100}
    relabel_configs: *namespace
  - job_name: worker
    dns_sd_configs:
      - {names: [worker], type: A, port: 9100}
    relabel_configs: *namespace
  - job_name: archiver
    dns_sd_configs:
      - {names: [archiver], type: A, port: 9100}
    relabel_configs: *namespace
