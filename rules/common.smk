from types import SimpleNamespace

STUDY = jobs.study.study
LOGS = f"results/{STUDY}/logs"


wildcard_constraints:
    digest="[0-9a-f]{16}",


def get_job(wildcards):
    return jobs.by_digest[wildcards.digest]


def get_input(name):
    return lambda wildcards: get_job(wildcards).inputs.get(name, [])


def get_ancient_input(name):
    """For files whose content is in the digest, and directories beside a file that is an input."""
    return lambda wildcards: mark_ancient(get_job(wildcards).inputs.get(name, []))


def mark_ancient(paths):
    if isinstance(paths, list):
        return [ancient(str(path)) for path in paths]
    return ancient(str(paths))


def get_fit_inputs(job):
    """Return what a model reads beside its training rows: vectors, weights, earlier fits."""
    ancient_names = ("files", "weights")
    return {
        name: mark_ancient(paths) if name in ancient_names else paths
        for name, paths in job.inputs.items()
        if name not in ("train", "rows")
    }


def get_param(name):
    return lambda wildcards: get_job(wildcards).params.get(name)


def get_threads(wildcards):
    return get_job(wildcards).threads


def get_memory(wildcards):
    return get_job(wildcards).needs.memory_mb


def get_runtime(wildcards):
    return get_job(wildcards).needs.minutes


def get_priority(wildcards):
    return get_job(wildcards).priority


def count_gpus(job):
    return jobs.study.gpus if job.needs.gpu else 0


def get_conda_file(job):
    return "../envs/pretrained.yaml" if job.needs.extra else "../envs/tickertone.yaml"


def get_library_conda_file(wildcards):
    is_gensim = get_job(wildcards).params["library"] == "gensim"
    return "../envs/gensim.yaml" if is_gensim else "../envs/tickertone.yaml"


def get_first_job_by_rule(is_selected):
    return {job.rule: job for job in reversed(jobs.by_digest.values()) if is_selected(job)}


def get_tracking_file(wildcards):
    """A function, so that only the submitting host opens the store."""
    return jobs.tracking_file
