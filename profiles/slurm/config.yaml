# snakemake --profile profiles/slurm
# Each rule declares its threads and memory, and the long ones a runtime. docs/clusters.md has more.
executor: slurm
jobs: 50
cores: 8 # the most that one job, or one group of small jobs, asks for
local-cores: 2 # downloads and logging, on the submitting host
latency-wait: 60
keep-going: true
slurm-pass-command-as-script: true # or a shell would expand what is in --config

default-resources:
  runtime: 30 # minutes
  # slurm_account: mine
  # slurm_partition: compute

group-components: # how many unconnected small jobs share one submission
  rows: 10
  descriptions: 10
  small_fits: 20

# set-resources:
#   word2vec: {runtime: 600, mem_mb: 16000}
#   transformer_fits: {slurm_partition: gpu}
