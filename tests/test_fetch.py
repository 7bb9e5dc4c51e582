import hashlib
import io
import logging
import lzma
import os
import pickle
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from tickertone import progress
from tickertone.data.reuters import read_titles
from tickertone.digests import verify
from tickertone.errors import InputError
from tickertone.workflow.steps import fetch

CONTENT = b"headlines " * 20_000


@pytest.fixture
def server(monkeypatch):
    """Answers on loopback with its `replies` in turn: a status, bytes, or a cut connection."""
    replies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            reply = replies.pop(0)
            body = {int: b"", str: CONTENT}.get(type(reply), reply)
            self.send_response(reply if isinstance(reply, int) else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:100] if reply == "cut" else body)

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{http.server_port}/source.tar.gz", replies=replies
        )
        http.shutdown()


def source(url, contents, mirrored=None, unpack=None):
    files = {
        str(file): {"sha256": hashlib.sha256(content).hexdigest(), "mirrored": mirrored}
        for file, content in contents.items()
    }
    return {"url": url, "unpack": unpack, "files": files}


def archive(days):
    with tarfile.open(fileobj=(output := io.BytesIO()), mode="w:gz") as tar:
        for day, titles in days.items():
            content = pickle.dumps([{"ts": "", "title": title, "href": ""} for title in titles])
            member = tarfile.TarInfo(f"repository-commit/data/{day}.pkl")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return output.getvalue()


def test_a_download_is_retried_and_shows_progress(server, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    server.replies += [503, "cut", CONTENT]
    with caplog.at_level(logging.INFO):
        fetch.fetch_files(source(server.url, {tmp_path / "train.json": CONTENT}))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [CONTENT]
    assert "train.json: 33%" in caplog.text


@pytest.mark.parametrize(
    "replies",
    [[404, 500, "cut", "cut"], [CONTENT[:-1]], [CONTENT.replace(b"h", b"H", 1)]],
    ids=["failing", "short", "altered"],
)
def test_a_failed_download_says_how_to_supply_the_file(server, tmp_path, replies):
    server.replies += replies
    with pytest.raises(InputError, match=r"by hand, save it as .*train\.json"):
        fetch.fetch_files(source(server.url, {tmp_path / "train.json": CONTENT}))
    assert server.replies == list(tmp_path.iterdir()) == []


def test_a_mirrored_file_is_checked_too(tmp_path):
    (copy := tmp_path / "copy").write_bytes(CONTENT)
    wanted = source(None, {tmp_path / "train.json": CONTENT}, mirrored=str(copy))
    fetch.fetch_files(wanted)
    assert (tmp_path / "train.json").read_bytes() == CONTENT
    copy.write_bytes(CONTENT[:-1])
    with pytest.raises(InputError, match="cut short or altered"):
        fetch.fetch_files(wanted)


def test_a_file_supplied_by_hand_is_checked_too(tmp_path):
    (tmp_path / "shard.xz").write_bytes(lzma.compress(CONTENT)[:-20])
    with pytest.raises(InputError, match=r"shard\.xz is cut short"):
        verify({str(tmp_path / "shard.xz"): hashlib.sha256(CONTENT).hexdigest()})


def test_the_archive_becomes_a_shard_a_year_without_repeats(server, tmp_path):
    days = {"20070101": [" A\n b ", "", "A b"], "20080101": ["A b", "Ç"], "20150101": ["Too late"]}
    server.replies.append(archive(days))
    shards = {tmp_path / "r-2007.txt.xz": b"A b\n", tmp_path / "r-2008.txt.xz": "Ç\n".encode()}
    fetch.fetch_files(source(server.url, shards, unpack="reuters"))
    assert {file: lzma.decompress(file.read_bytes()) for file in shards} == shards


def test_an_archive_that_is_cut_short_gives_no_shard(server, tmp_path):
    server.replies.append(archive({"20070101": ["A b"]})[:-60])
    shard = tmp_path / "r-2007.txt.xz"
    with pytest.raises(InputError, match=r"source\.tar\.gz.*and run again"):
        fetch.fetch_files(source(server.url, {shard: b"A b\n"}, unpack="reuters"))
    assert not shard.exists()


def test_real_days_give_the_mirrors_headlines(mirror):
    titles = {}
    for day in sorted((mirror / "reuters/raw").iterdir()):
        titles |= dict.fromkeys(read_titles(io.BytesIO(day.read_bytes())))
    with lzma.open(
        mirror / "reuters/reuters-headlines-2011.txt.xz", "rt", encoding="utf-8"
    ) as file:
        first = [next(file).rstrip("\n") for _ in range(1500)]
    assert [title for title in titles if title in set(first)] == first


def test_a_pickle_that_could_run_code_is_refused():
    with pytest.raises(pickle.UnpicklingError, match="getcwd"):
        read_titles(io.BytesIO(pickle.dumps([{"title": os.getcwd}])))
