from bootstrap import run_job, switch_to_tensorflow

switch_to_tensorflow(snakemake)
with run_job(snakemake) as job:
    from tickertone.study.trial import Trial
    from tickertone.workflow.steps.pretrain import pretrain_model

    trial = Trial(**snakemake.params.trials[0])
    checksum = pretrain_model(trial, job.input.rows, job.output.weights, snakemake.resources.gpu)
    job.output.checksum.write_text(checksum)
