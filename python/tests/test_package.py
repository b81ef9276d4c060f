"""The stubs, the manual and the tutorial."""

import doctest
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import hanner
import nbclient
import nbformat

ROOT = Path(__file__).parents[2]


def test_the_installed_stubs_match_the_module(tmp_path):
    assert (Path(hanner.__file__).parent / "py.typed").exists()
    config = tmp_path / "mypy.ini"
    config.write_text("[mypy-pandas]\nignore_missing_imports = True\n[mypy]\n")
    command = [sys.executable, "-m", "mypy.stubtest", "hanner", "--mypy-config-file", config]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout


def test_the_written_stubs_are_current():
    script = runpy.run_path(str(ROOT / "scripts/stubs.py"))
    for name, text in script["stubs"]().items():
        current = (script["FOLDER"] / name).read_text(encoding="utf-8")
        assert current == script["formatted"](name, text), "run scripts/stubs.py"


def test_a_star_import_hides_none_of_pythons_names():
    assert {"temperature", "Game", "star"} <= set(hanner.__all__) and "sum" not in hanner.__all__


def test_the_manual_prints_what_it_shows():
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert failed == 0 and tried > 10 and doctest.testmod(hanner) == (0, 2)


def test_the_tutorial_runs_and_shows_mathematics_and_pictures(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    notebook = nbformat.read(ROOT / "docs/tutorial.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"text/latex", "image/svg+xml", "text/html"} <= {
        kind for output in outputs for kind in output.get("data", [])
    }


def test_it_needs_only_the_standard_library(tmp_path):
    shutil.copytree(Path(hanner.__file__).parent, tmp_path / "hanner")
    command = [sys.executable, "-S", "-c", "import hanner; print(hanner.star + 1)"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.stdout == "1*\n", run.stderr
