import json

from bootstrap import run_job

from tickertone.workflow.steps.predict_test import predict_test_rows

with run_job(snakemake) as job:
    predictions = predict_test_rows(**vars(job.input), **snakemake.params)
    job.output.predictions.write_text(json.dumps(predictions))
