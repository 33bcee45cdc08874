"""The pytest plugin of `make test-long`: it runs chosen areas, and only what has not yet passed on
these very files. build/long/TREE has a line for each test that ended, where TREE is git's hash."""

import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

# A test belongs to the first area whose path begins its own.
AREAS = {
    "matrix": "tests/library/test_matrix.py",
    **{name: f"tests/{name}/" for name in ("library", "firmware", "hardware", "python")},
    **{name: f"tests/{name}/" for name in ("package", "promises")},
    "proofs": "proofs/",
    "tools": "",
}
JOURNAL = pytest.StashKey[Path]()
REPORTS = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--area", action="append", choices=[*AREAS, "none"], help="all by default")


def hash_of_tree(root, repository):
    """With a repository of its own, so that edits count, and a tarball will do."""
    subprocess.run(["git", "init", "--quiet", "--bare", repository], check=True)
    git = ["git", f"--git-dir={repository}", "--work-tree=."]
    subprocess.run([*git, "add", "--all"], cwd=root, check=True)
    return subprocess.check_output([*git, "write-tree"], cwd=root, text=True).strip()


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        config.stash[JOURNAL] = Path(config.workerinput["journal"])
        return
    folder = config.rootpath / "build/long"
    config.stash[JOURNAL] = folder / hash_of_tree(config.rootpath, folder / "git")
    config.stash[JOURNAL].touch()


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["journal"] = str(node.config.stash[JOURNAL])


def name_of(item):
    """Its id, without the group that xdist may append."""
    return f"{item.nodeid.partition('::')[0]}::{item.name}"


def area_of(name):
    return next(area for area, path in AREAS.items() if name.startswith(path))


def last_results(journal):
    rows = (line.split(" ", 2) for line in journal.read_text().splitlines())
    return {name: (outcome, float(seconds)) for outcome, seconds, name in rows}


def pytest_collection_modifyitems(config, items):
    journal, areas = config.stash[JOURNAL], config.getoption("--area") or AREAS
    if getattr(config, "workerinput", {}).get("workerid", "gw0") == "gw0":
        journal.with_suffix(".all").write_text("\n".join(map(name_of, items)))
    passed = {name for name, (outcome, _) in last_results(journal).items() if outcome == "passed"}
    items[:] = [i for i in items if name_of(i) not in passed and area_of(name_of(i)) in areas]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    reports = item.stash.setdefault(REPORTS, [])
    reports.append(report)
    interrupted = len(reports) == 2 and reports[0].passed  # so it has no report of its call
    if report.when == "teardown" and not interrupted:
        outcomes = {each.outcome for each in reports}
        outcome = next(worst for worst in ("failed", "skipped", "passed") if worst in outcomes)
        with item.config.stash[JOURNAL].open("a") as journal:
            print(outcome, f"{sum(r.duration for r in reports):.2f}", name_of(item), file=journal)
    return report


def pytest_sessionfinish(session, exitstatus):
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
        session.exitstatus = pytest.ExitCode.OK


def pytest_terminal_summary(terminalreporter, config):
    journal, columns = config.stash[JOURNAL], ("passed", "skipped", "failed", "left")
    if not journal.with_suffix(".all").exists():  # stopped while collecting
        return
    results, by_area = last_results(journal), defaultdict(list)
    for name in journal.with_suffix(".all").read_text().splitlines():
        by_area[area_of(name)].append(results.get(name, ("left", 0)))
    row = "{:10}" + "{:>9}" * 5
    terminalreporter.section(f"all runs on the tree {journal.name[:12]}")
    terminalreporter.line(row.format("area", *columns, "minutes"))
    for area in AREAS:
        counts = (sum(outcome == column for outcome, _ in by_area[area]) for column in columns)
        minutes = sum(seconds for _, seconds in by_area[area]) / 60
        terminalreporter.line(row.format(area, *counts, f"{minutes:.1f}"))
