# Only a missing file is ever an output, so Snakemake cannot delete a user's copy.
for rule_name, source in jobs.sources.missing().items():

    rule:
        name:
            rule_name
        output:
            list(source["files"]),
        log:
            f"{LOGS}/{rule_name}.log",
        localrule: True
        conda:
            "../envs/tickertone.yaml"
        params:
            source=source,
        script:
            "scripts/download.py"


rule prepare:
    input:
        files=get_ancient_input("files"),
    output:
        rows="results/_kept/rows/prepare-{digest}/{name}",
    log:
        f"{LOGS}/prepare-{{digest}}-{{name}}.log",
    wildcard_constraints:
        name=r"\w+\.(json|txt)",
    priority: get_priority
    group:
        "rows"
    conda:
        "../envs/tickertone.yaml"
    resources:
        mem_mb=get_memory,
    params:
        part=get_param("part"),
        content=get_param("content"),
        # An object is no rerun trigger. The digest covers the settings that change the rows.
        study=SimpleNamespace(settings=jobs.study.model_dump(mode="json"), is_dated=jobs.rows.dated),
    script:
        "scripts/prepare_rows.py"


rule column:
    input:
        files=get_ancient_input("files"),
    output:
        scores="results/_kept/rows/column-{digest}/scores.json",
    log:
        f"{LOGS}/column-{{digest}}.log",
    priority: get_priority
    group:
        "rows"
    conda:
        "../envs/tickertone.yaml"
    resources:
        mem_mb=get_memory,
    params:
        label=get_param("label"),
        study_options=get_param("study_options"),
        column_options=get_param("column_options"),
    script:
        "scripts/read_column.py"


rule sample_corpus:
    output:
        corpus="results/_kept/corpus/sample_corpus-{digest}/generated.txt",
    log:
        f"{LOGS}/sample_corpus-{{digest}}.log",
    priority: 1_000_000
    conda:
        "../envs/tickertone.yaml"
    resources:
        mem_mb=get_memory,
    params:
        headline_count=get_param("count"),
        seed=get_param("seed"),
    script:
        "scripts/generate_corpus.py"


rule tokens:
    input:
        files=get_ancient_input("files"),
        derived=get_input("derived"),
    output:
        tokens="results/_kept/corpus/tokens-{digest}/tokens.txt",
    log:
        f"{LOGS}/tokens-{{digest}}.log",
    priority: 1_000_000
    conda:
        "../envs/tickertone.yaml"
    threads: get_threads
    resources:
        mem_mb=1000,
    params:
        checksums=get_param("checksums"),
    script:
        "scripts/tokenise_corpus.py"
