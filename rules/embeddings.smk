rule word2vec:
    input:
        tokens=get_input("tokens"),
        gensim=get_input("gensim"),
    output:
        vectors="results/_kept/embeddings/word2vec-{digest}/vectors.bin",
        losses="results/_kept/embeddings/word2vec-{digest}/losses.json",
    log:
        f"{LOGS}/word2vec-{{digest}}.log",
    priority: get_priority
    conda:
        "../envs/tickertone.yaml"
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
    params:
        settings=get_param("settings"),
    script:
        "scripts/train_word2vec.py"


rule glove:
    input:
        tokens=get_input("tokens"),
    output:
        vectors="results/_kept/embeddings/glove-{digest}/vectors.bin",
        losses="results/_kept/embeddings/glove-{digest}/losses.json",
    log:
        f"{LOGS}/glove-{{digest}}.log",
    priority: get_priority
    conda:
        "../envs/tickertone.yaml"
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
        cooccurrence_memory=jobs.study.cooccurrence_memory_mb,
    params:
        settings=get_param("settings"),
    script:
        "scripts/train_glove.py"


rule svd:
    input:
        tokens=get_input("tokens"),
    output:
        vectors="results/_kept/embeddings/svd-{digest}/vectors.bin",
        losses="results/_kept/embeddings/svd-{digest}/losses.json",
    log:
        f"{LOGS}/svd-{{digest}}.log",
    priority: get_priority
    conda:
        "../envs/tickertone.yaml"
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
        cooccurrence_memory=jobs.study.cooccurrence_memory_mb,
    params:
        settings=get_param("settings"),
    script:
        "scripts/train_svd.py"


rule random_vectors:
    input:
        tokens=get_input("tokens"),
    output:
        vectors="results/_kept/embeddings/random_vectors-{digest}/vectors.bin",
        losses="results/_kept/embeddings/random_vectors-{digest}/losses.json",
    log:
        f"{LOGS}/random_vectors-{{digest}}.log",
    priority: get_priority
    conda:
        "../envs/tickertone.yaml"
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
    params:
        settings=get_param("settings"),
    script:
        "scripts/draw_random_vectors.py"


rule pretrained_vectors:
    input:
        file=get_ancient_input("file"),
        gensim=get_input("gensim"),
    output:
        vectors="results/_kept/embeddings/pretrained_vectors-{digest}/vectors.bin",
        losses="results/_kept/embeddings/pretrained_vectors-{digest}/losses.json",
    log:
        f"{LOGS}/pretrained_vectors-{{digest}}.log",
    priority: get_priority
    conda:
        "../envs/tickertone.yaml"
    threads: get_threads
    resources:
        mem_mb=get_memory,
        runtime=get_runtime,
    params:
        settings=get_param("settings"),
    script:
        "scripts/import_vectors.py"


# WordSim-353, SimLex-999 and Google's analogies, which gensim ships.
rule word_benchmarks:
    input:
        gensim=get_input("gensim"),
    output:
        benchmarks="results/_kept/embeddings/word_benchmarks-{digest}/benchmarks.json",
    log:
        f"{LOGS}/word_benchmarks-{{digest}}.log",
    localrule: True
    conda:
        "../envs/tickertone.yaml"
    script:
        "scripts/copy_word_benchmarks.py"


rule describe_embedding:
    input:
        vectors=get_input("vectors"),
        losses=get_input("losses"),
        train=get_input("train"),
        benchmarks=get_input("benchmarks"),
    output:
        record="results/_kept/fits/describe_embedding-{digest}/record.json",
    log:
        f"{LOGS}/describe_embedding-{{digest}}.log",
    priority: get_priority
    group:
        "descriptions"
    conda:
        "../envs/tickertone.yaml"
    resources:
        mem_mb=get_memory,
    params:
        name=get_param("name"),
        settings=get_param("settings"),
        code=get_param("code"),
    script:
        "scripts/describe_embedding.py"
