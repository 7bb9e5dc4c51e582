# gensim has no build past Python 3.13, and TensorFlow none past 3.14. If the library is missing,
# uv installs envs/<library>.lock. Under --sdm conda, Snakemake has built its environment.
rule create_environment:
    output:
        interpreter="results/_kept/environments/create_environment-{digest}/python.txt",
    log:
        f"{LOGS}/create_environment-{{digest}}.log",
    priority: 1_000_000
    localrule: True
    conda:
        get_library_conda_file
    params:
        library=get_param("library"),
    script:
        "scripts/create_environment.py"
