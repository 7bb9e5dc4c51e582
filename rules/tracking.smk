# Logs the published study to MLflow, and registers its models.
rule track:
    input:
        version=jobs.version_file,
    output:
        summary=f"results/_kept/logged/{STUDY}/{{digest}}-{{time,[0-9]+}}.json",
    log:
        f"results/_kept/logs/{STUDY}/track-{{digest}}-{{time}}.log",
    localrule: True
    conda:
        "../envs/tickertone.yaml"
    script:
        "scripts/track.py"
