# All of a study but its models and vectors: records, tables, submission files and report.html.
rule report:
    input:
        records=jobs.report.inputs["records"],
        embeddings=jobs.report.inputs["embeddings"],
        rows=jobs.report.inputs["rows"],
        predictions=jobs.report.inputs["predictions"],
    output:
        study=report(
            directory(jobs.report.directory / "study"),
            patterns=["{name}.html", "{name}.csv"],
            caption="captions/report.rst",
            category="Findings",
        ),
    log:
        f"{LOGS}/report.log",
    conda:
        "../envs/tickertone.yaml"
    resources:
        mem_mb=jobs.report.needs.memory_mb,
    params:
        names=jobs.report.params["names"],
        about=jobs.report.params["about"],
        provenance=jobs.report.params["provenance"],
        code=jobs.report.params["code"],
    script:
        "scripts/write_report.py"


# Replaces results/<study>/ in one step. A failed run leaves the last one in service.
rule publish:
    input:
        plan=jobs.write_plan_file(),
        report=jobs.publish.inputs["report"],
        parts=mark_ancient(jobs.publish.inputs["parts"]),
    output:
        version=jobs.version_file,
    log:
        f"results/_kept/logs/{STUDY}/publish.log",  # outside the directory that it replaces
    localrule: True
    conda:
        "../envs/tickertone.yaml"
    params:
        requested=SimpleNamespace(files=jobs.requested_files),  # an object is no rerun trigger
    script:
        "scripts/publish.py"


# Makes each published file a target, and a possible input of a user's rule.
rule published_file:
    input:
        version=lambda wildcards: jobs.request_published_file(wildcards.path),
    output:
        file=update(f"results/{STUDY}/{{path}}"),
    log:
        f"results/_kept/logs/{STUDY}/{{path}}.log",
    wildcard_constraints:
        path=jobs.build_published_pattern(),
    localrule: True
    conda:
        "../envs/tickertone.yaml"
    shell:
        "test -e {output.file:q} || ! echo The study has no file {output.file:q} > {log:q}"


use rule published_file as published_model with:
    output:
        file=update(directory(f"results/{STUDY}/{{path}}")),
    wildcard_constraints:
        path=f"models/(?:{'|'.join(jobs.finals)})",
