"""Raw text to a token file: UTF-8, a document a line, one space between tokens."""

import lzma
import zlib
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from pathlib import Path

from joblib import Parallel, delayed
from smart_open.compression import compression_wrapper

from tickertone.errors import InputError
from tickertone.progress import Progress
from tickertone.text.tokenisers import tokenise_lines

BLOCK_CHARACTERS = 2**20


def tokenise_corpus(files: Sequence[Path], tokens: Path, threads: int = 1) -> None:
    """Tokenise UTF-8 text files, plain or compressed, a block at a time."""
    in_order = Parallel(n_jobs=threads, return_as="generator", batch_size=1)
    with tokens.open("w", encoding="utf-8", newline="\n") as output:
        output.writelines(in_order(map(delayed(tokenise_lines), _text_blocks(files))))


def _text_blocks(files: Sequence[Path]) -> Iterator[str]:
    progress = Progress("Tokenising the corpus", sum(file.stat().st_size for file in files))
    for file in files:
        with file.open("rb") as raw:
            text = TextIOWrapper(compression_wrapper(raw, "rb"), encoding="utf-8-sig")
            position = 0
            try:
                while block := text.read(BLOCK_CHARACTERS) + text.readline():
                    yield block if block.endswith("\n") else block + "\n"
                    progress.update(raw.tell() - position)
                    position = raw.tell()
            except (UnicodeDecodeError, EOFError, OSError, lzma.LZMAError, zlib.error) as error:
                raise InputError(f"{file} is not a whole UTF-8 text file: {error}") from error
