# <name>_sweep: cross-validates a grid, in one job for each value of its first two settings.
for job in get_first_job_by_rule(lambda job: job in jobs.sweep_parts.values()).values():

    rule:
        name:
            job.rule
        input:
            unpack(lambda wildcards: get_fit_inputs(get_job(wildcards))),
            train=get_input("train"),
        output:
            record=f"results/_kept/fits/{job.rule}-{{digest}}/record.json",
        log:
            f"{LOGS}/{job.rule}-{{digest}}.log",
        priority: get_priority
        conda:
            get_conda_file(job)
        threads: get_threads
        resources:
            mem_mb=get_memory,
            runtime=get_runtime,
            gpu=count_gpus(job),
            gpu_jobs=int(job.needs.gpu),
        params:
            fit=lambda wildcards: get_job(wildcards).params,
        script:
            "scripts/fit.py"


# <name>: cross-validates a model, or its best candidate, then refits it on all the rows and saves it.
for job in jobs.finals.values():

    rule:
        name:
            job.rule
        input:
            **get_fit_inputs(job),
            train=job.inputs["train"],
        output:
            model=directory(job.directory / "model"),
            record=job.directory / "record.json",
        log:
            f"{LOGS}/{job.rule}.log",
        priority: job.priority
        group:
            job.needs.group
        conda:
            get_conda_file(job)
        threads: job.threads
        resources:
            mem_mb=job.needs.memory_mb,
            runtime=job.needs.minutes,
            gpu=count_gpus(job),
            gpu_jobs=int(job.needs.gpu),
        params:
            fit=job.params,
        script:
            "scripts/fit.py"


# ablation_<name>: cross-validates a reference and its variants.
for job in jobs.ablations.values():

    rule:
        name:
            job.rule
        input:
            **get_fit_inputs(job),
            train=job.inputs["train"],
        output:
            record=job.directory / "record.json",
        log:
            f"{LOGS}/{job.rule}.log",
        priority: job.priority
        group:
            job.needs.group
        conda:
            get_conda_file(job)
        threads: job.threads
        resources:
            mem_mb=job.needs.memory_mb,
            runtime=job.needs.minutes,
            gpu=count_gpus(job),
            gpu_jobs=int(job.needs.gpu),
        params:
            fit=job.params,
        script:
            "scripts/fit.py"


# <rule>_fits: a shard of a slow model's folds and seeds. It is temporary, so that forcing <rule> refits it.
for job in get_first_job_by_rule(lambda job: "shard" in job.params).values():

    rule:
        name:
            job.rule
        input:
            unpack(lambda wildcards: get_fit_inputs(get_job(wildcards))),
            train=get_input("train"),
        output:
            shard=temp(directory(f"results/_kept/fits/{job.rule}-{{digest}}/shard")),
        log:
            f"{LOGS}/{job.rule}-{{digest}}.log",
        priority: get_priority
        conda:
            get_conda_file(job)
        threads: get_threads
        resources:
            mem_mb=get_memory,
            runtime=get_runtime,
            gpu=count_gpus(job),
            gpu_jobs=int(job.needs.gpu),
        params:
            fit=lambda wildcards: get_job(wildcards).params,
        script:
            "scripts/fit_shard.py"


# Trains on outside or teacher-labelled rows once. Every fold and seed starts from these weights.
rule pretrain_model:
    input:
        unpack(lambda wildcards: get_fit_inputs(get_job(wildcards))),
        rows=get_input("rows"),
    output:
        weights=directory("results/_kept/fits/pretrain_model-{digest}/weights"),
        checksum="results/_kept/fits/pretrain_model-{digest}/checksum.txt",
    log:
        f"{LOGS}/pretrain_model-{{digest}}.log",
    priority: get_priority
    conda:
        lambda wildcards: get_conda_file(get_job(wildcards))
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
        gpu=lambda wildcards: count_gpus(get_job(wildcards)),
        gpu_jobs=lambda wildcards: int(get_job(wildcards).needs.gpu),
    params:
        trials=get_param("trials"),
    script:
        "scripts/pretrain.py"


# A teacher scores headlines of the corpus, for a student to learn from.
rule label_corpus:
    input:
        record=get_input("record"),
        teacher=get_ancient_input("teacher"),
        rows=get_input("rows"),
        files=get_ancient_input("files"),
        derived=get_input("derived"),
    output:
        rows="results/_kept/rows/label_corpus-{digest}/lessons.json",
    log:
        f"{LOGS}/label_corpus-{{digest}}.log",
    priority: get_priority
    conda:
        lambda wildcards: get_conda_file(get_job(wildcards))
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
        gpu=lambda wildcards: count_gpus(get_job(wildcards)),
        gpu_jobs=lambda wildcards: int(get_job(wildcards).needs.gpu),
    params:
        headline_count=get_param("count"),
        seed=get_param("seed"),
    script:
        "scripts/label_corpus.py"


rule predict_test:
    input:
        test=get_input("test"),
        records=get_input("records"),
        models=get_ancient_input("models"),
    output:
        predictions="results/_kept/fits/predict_test-{digest}/predictions.json",
    log:
        f"{LOGS}/predict_test-{{digest}}.log",
    conda:
        "../envs/tickertone.yaml"
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
        gpu=lambda wildcards: count_gpus(get_job(wildcards)),
        gpu_jobs=lambda wildcards: int(get_job(wildcards).needs.gpu),
    params:
        names=get_param("names"),
        is_timed=get_param("is_timed"),
    script:
        "scripts/predict_test.py"


use rule predict_test as predict_test_pretrained with:
    output:
        predictions="results/_kept/fits/predict_test_pretrained-{digest}/predictions.json",
    conda:
        "../envs/pretrained.yaml"
