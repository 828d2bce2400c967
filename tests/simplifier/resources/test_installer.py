import errno
import hashlib
import io
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from simplifier.errors import InputError
from simplifier.resource_specs import Apt, Conda, LocalCopy
from simplifier.resources import installer
from simplifier.resources.installer import find_current, install_default
from tests.simplifier.resources.sample import download, make_resource

pytestmark = pytest.mark.usefixtures("empty_resources")
WORDS = b"hoja\n" * 100_000


class DownloadHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.request_count += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(server.body)))
        self.end_headers()
        self.wfile.write(server.body[:200_000])
        server.halfway.set()
        server.resume.wait(60)
        if not server.disconnects:
            self.wfile.write(server.body[200_000:])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name in ("pack/words.txt", "pack/unwanted.txt", "../../escaped/words.txt"):
            member = tarfile.TarInfo(name)
            member.size = len(WORDS)
            tar.addfile(member, io.BytesIO(WORDS))
    server = ThreadingHTTPServer(("127.0.0.1", 0), DownloadHandler)
    server.body, server.request_count, server.disconnects = archive.getvalue(), 0, False
    server.halfway, server.resume = threading.Event(), threading.Event()
    server.resume.set()
    url = f"http://127.0.0.1:{server.server_port}/pack.tar"
    server.file = (url, f"sha256:{hashlib.sha256(server.body).hexdigest()}")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.resume.set()
    server.shutdown()
    server.server_close()


def start_install(server):
    command = [sys.executable, "-m", "tests.simplifier.resources.sample", *server.file]
    root = Path(__file__).parents[3]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=root, text=True, **pipes)


def list_directories(empty_resources):
    return [path for path in (empty_resources / "es" / "sample").iterdir() if path.is_dir()]


def test_the_direct_download_is_used_without_package_managers(server, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    sources = (Conda("sample", ("*",)), Apt("sample", ("*",)), download(*server.file))
    installed = install_default(make_resource(*sources))
    assert installed.route == "the maker"
    assert (installed.directory / "words.txt").read_bytes() == WORDS
    stderr = capsys.readouterr().err
    assert stderr.index("Licence: CC0") < stderr.index("pack.tar")


def test_only_matching_members_are_extracted_and_path_traversal_is_blocked(server, tmp_path):
    fetched = []
    resource = make_resource(download(*server.file), prepare=lambda b: fetched.extend(b.find()))
    install_default(resource)
    assert [path.name for path in fetched] == ["words.txt"]
    assert not list(tmp_path.rglob("escaped"))


def test_a_local_copy_takes_priority_and_has_the_same_checksum(server, tmp_path):
    (tmp_path / "local").mkdir()
    (tmp_path / "local" / "words.txt").write_bytes(WORDS)
    local = LocalCopy(lambda: [tmp_path / "local"], ("*/words.txt",))
    copied = install_default(make_resource(local, download(*server.file)))
    assert (copied.route, server.request_count) == ("this machine", 0)
    downloaded = install_default(make_resource(download(*server.file), version="2"))
    assert downloaded.route == "the maker"
    assert copied.checksum == downloaded.checksum == hashlib.sha256(WORDS).hexdigest()


def test_a_checksum_mismatch_is_rejected(server, empty_resources):
    resource = make_resource(download(server.file[0], "sha256:" + "0" * 64))
    with pytest.raises(InputError, match="checksum differs"):
        install_default(resource)
    assert list_directories(empty_resources) == []


def test_an_interrupted_download_installs_nothing_and_can_be_retried(server):
    resource, server.disconnects = make_resource(download(*server.file)), True
    with pytest.raises(InputError, match="Could not get Sample words"):
        install_default(resource)
    assert find_current(resource) is None
    server.disconnects = False
    assert (install_default(resource).directory / "words.txt").read_bytes() == WORDS


def test_a_killed_install_leaves_no_lock_or_temporary_files(server, empty_resources):
    server.resume.clear()
    process = start_install(server)
    assert server.halfway.wait(60)
    process.kill()
    process.communicate()
    server.resume.set()
    resource = make_resource(download(*server.file))
    assert find_current(resource) is None
    installed = install_default(resource)
    assert (installed.directory / "words.txt").read_bytes() == WORDS
    assert list_directories(empty_resources) == [installed.directory]


def test_concurrent_installs_download_once(server):
    server.resume.clear()
    first = start_install(server)
    assert server.halfway.wait(60)
    second = start_install(server)
    assert "Waiting for another install" in second.stderr.readline()
    server.resume.set()
    assert first.communicate()[0] == second.communicate()[0] != ""
    assert server.request_count == 1


def test_a_full_disk_preserves_the_previous_copy(server):
    def fill_disk(build):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = make_resource(download(*server.file))
    installed = install_default(old)
    with pytest.raises(InputError, match=r"No space left.*LEXEVAL_RESOURCES"):
        install_default(make_resource(download(*server.file), prepare=fill_disk, version="2"))
    assert find_current(old) == installed
    assert (installed.directory / "words.txt").read_bytes() == WORDS


def test_install_language_skips_user_supplied_resources(monkeypatch):
    monkeypatch.setattr(installer, "ensure_installed", lambda kind, language: kind)
    kinds = set(installer.install_language("fr"))
    assert {"tagger", "thesaurus", "wordnet", "corpus"} <= kinds
    assert not {"resyf", "ngrams"} & kinds
