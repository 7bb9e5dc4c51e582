import json

from bootstrap import run_job

from tickertone.embeddings.gensim_bridge import read_word_benchmarks
from tickertone.workflow.environments import find_interpreter

with run_job(snakemake) as job:
    benchmarks = read_word_benchmarks(find_interpreter("gensim", job.input.gensim))
    job.output.benchmarks.write_text(json.dumps(benchmarks))
