__use_yte__: true
__definitions__:
  - import sys
  - from tickertone.workflow import machine

rerun-incomplete: true
scheduler: greedy
logger: [tickertone] # one progress bar; --verbose shows all of Snakemake's own output
max-checksum-file-size: 1GB # a newer input with the same content, as after a copy, reruns nothing

?if machine.is_local_run(sys.argv):
  max-threads: ?machine.count_cores()
  resources: ?machine.get_resource_limits()
  default-resources:
    cpu_cores: threads
