"""A sample resource. Running this module installs it, for tests that need a subprocess."""

import shutil
import sys

from simplifier.resource_specs import Download, Resource
from simplifier.resources.installer import install_default


def copy_words(build):
    shutil.copy(build.find("words.txt")[0], build.directory)


def make_resource(*sources, prepare=copy_words, version="1"):
    return Resource("sample", "es", "Sample words", version, "CC0", sources, prepare)


def download(url, checksum):
    return Download(((url, checksum),), ("*/words.txt",))


if __name__ == "__main__":
    print(install_default(make_resource(download(*sys.argv[1:]))).directory)
