from pathlib import Path

from snakemake.utils import min_version

from tickertone.workflow.hooks import RunHooks, plan_study

min_version("9.27")

# Every job's inputs and settings, under the digest in its output path. It runs nothing.
jobs = plan_study(Path(str(workflow.current_basedir)).resolve(), config)
hooks = RunHooks(jobs)


report: "rules/captions/workflow.rst"


include: "rules/common.smk"
include: "rules/environments.smk"
include: "rules/data.smk"
include: "rules/embeddings.smk"
include: "rules/models.smk"
include: "rules/report.smk"
include: "rules/tracking.smk"


rule all:
    default_target: True
    input:
        jobs.version_file,
        get_tracking_file,


onstart:
    hooks.start_run()


onsuccess:
    hooks.finish_run()
