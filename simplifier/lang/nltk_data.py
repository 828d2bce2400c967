"""The sources from which NLTK's corpora can be installed."""

import os
import sys
from pathlib import Path

from simplifier.resource_specs import Conda, Download, LocalCopy, Source

NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28"
NLTK_PACKAGE = "nltk_data=2022.05.27"
# NLTK's index publishes MD5 sums.
NLTK_CHECKSUMS = {
    "brown": "a0a8630959d3d937873b1265b0a05497",
    "cess_esp": "684432d4f6384b8f0bd19fee5dc15925",
    "conll2002": "67bb4ca75fa81544d42a159524726e78",
    "europarl_raw": "7621d5675990b1decc012c823716ee76",
    "extended_omw": "8cc3931b20fdc2a2fe1ed9d42567d51b",
    "omw-1.4": "e2acd8d3aa9c7c3dca4d8d4d169a29b8",
    "wordnet": "b3f38606f626e54c6f060548546f71f0",
}
BROWN_FILES = "brown/c[a-r][0-9][0-9]"


def list_nltk_sources(*paths: str) -> tuple[Source, ...]:
    """Return the local, conda and download sources for `paths` among NLTK's corpora."""
    members = tuple(f"*/{path}" for path in paths)
    corpora = list(dict.fromkeys(path.split("/")[0] for path in paths))
    files = [(f"{NLTK}/packages/corpora/{n}.zip", f"md5:{NLTK_CHECKSUMS[n]}") for n in corpora]
    return (
        LocalCopy(lambda: _find_nltk(corpora), members),
        Conda(NLTK_PACKAGE, members, tuple(NLTK_CHECKSUMS)),
        Download(tuple(files), members),
    )


def _find_nltk(corpora: list[str]) -> list[Path]:
    roots = [Path(each) for each in os.environ.get("NLTK_DATA", "").split(os.pathsep) if each]
    prefixes = (f"{sys.prefix}/lib", f"{sys.prefix}/share", "/usr/share", "/usr/local/share")
    roots += [Path(prefix, "nltk_data") for prefix in (Path.home(), sys.prefix, *prefixes)]
    installed = []
    for name in corpora:
        paths = [root / "corpora" / f"{name}{suffix}" for root in roots for suffix in ("", ".zip")]
        installed += [path for path in paths if path.exists()][:1]
    return installed
