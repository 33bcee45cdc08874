"""What the pages point to exists, and the README's C works."""

import re
import subprocess

import pytest

from tests.code_blocks import code_in
from tools import ROOT
from tools.meter.images import make

PAGES = sorted(page for at in ("", "docs/**/", "examples/**/") for page in ROOT.glob(f"{at}*.md"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_paths_and_make_targets(page):
    text = page.read_text()
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), anchor
    folders = "catalog|cmake|examples|firmware|include|mk|proofs|python|rtl|src|tests|tools"
    for path in re.findall(rf"`((?:{folders})/[a-z0-9_/.-]*)`", text):
        assert (ROOT / path).exists(), path
    for name in re.findall(r"`(test_\w+\.py)`", text):
        assert any(path for at in ("tests", "proofs") for path in ROOT.glob(f"{at}/**/{name}")), (
            name
        )
    rules = "".join(path.read_text() for path in [ROOT / "Makefile", *ROOT.glob("mk/*.mk")])
    for target in re.findall(r"(?:^|`)make (?:-s )?([a-z][a-z0-9-]*)", text, re.MULTILINE):
        pattern = target.rpartition("-")[0] + "-%"
        assert re.search(rf"^([\w -]* )?({target}|{pattern})[ :]", rules, re.MULTILINE), target


def test_every_page_can_be_reached():
    texts = {page: page.read_text() for page in PAGES}
    for page in ROOT.glob("docs/**/*.md"):
        assert any(f"{page.name})" in text for other, text in texts.items() if other != page), page


AROUND_THE_README = """
#include <string.h>
#include <saber/saber.h>
uint8_t pk[SABER_PK_BYTES(saber)], sk[SABER_SK_BYTES(saber)], ct[SABER_CT_BYTES(saber)];
uint8_t ss[32], again[32], coins96[96], coins32[32];
int main(void) {
    BLOCK
    return saber_encaps(&ctx, ct, sizeof ct, again, pk, sizeof pk, coins32) ||
           memcmp(ss, again, 32);
}
"""


def test_the_readme_in_c(tmp_path):
    [block] = code_in("README.md", "c")
    (tmp_path / "main.c").write_text(AROUND_THE_README.replace("BLOCK", block))
    make("library-host")
    subprocess.run([ROOT / "build/host/cc", "main.c", "-o", "main"], cwd=tmp_path, check=True)
    subprocess.run(tmp_path / "main", check=True)
