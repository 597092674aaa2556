"""run.py's decisions. Its installing is proved by CI, which starts from nothing with it."""

import sys

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """A bare project, and the commands that run.py would have run in it."""
    called = []
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(
        run, "PYTHON", run.PYTHON.replace(str(run.ENVIRONMENT), str(tmp_path / "env"))
    )
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / "env")
    monkeypatch.setattr(run, "works", lambda *_: True)
    monkeypatch.setattr(run.subprocess, "call", lambda command, **_: called.append(command) or 0)
    return called


def test_it_installs_once_and_again_when_the_requirements_change(commands):
    run.install("play", ".")
    run.install("play", ".")
    assert len(commands) == 1
    (run.ROOT / "pyproject.toml").write_text("# newer")
    run.install("play", ".")
    assert len(commands) == 2


def test_a_failed_install_is_tried_again(commands, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(run.subprocess, "call", lambda *_, **__: 1)
        with pytest.raises(SystemExit, match="Installing failed"):
            run.install("play", ".")
    run.install("play", ".")
    assert len(commands) == 1


def test_without_ensurepip_it_borrows_a_pip_or_names_the_cure(monkeypatch):
    monkeypatch.setattr(run, "works", lambda *command: "--python" in command)
    assert run.find_pip() == [sys.executable, "-m", "pip", "--python", run.PYTHON]
    monkeypatch.setattr(run, "works", lambda *_: False)
    with pytest.raises(SystemExit, match=r"sudo apt install python3\.\d+-venv"):
        run.find_pip()


def test_without_node_the_script_checks_are_skipped_except_in_ci(monkeypatch, capsys):
    monkeypatch.setattr(run.shutil, "which", lambda _: None)
    monkeypatch.setattr(run, "IN_CI", False)
    assert run.script_checks() == {}
    assert "nodejs.org" in capsys.readouterr().err
    monkeypatch.setattr(run, "IN_CI", True)
    with pytest.raises(SystemExit, match="must run in CI"):
        run.script_checks()


def test_one_failing_check_fails_the_run_after_all_have_run(monkeypatch, capsys):
    monkeypatch.setattr(run, "script_checks", dict)
    monkeypatch.setattr(run.subprocess, "call", lambda command, **_: int("mypy" in command))
    assert run.run_checks([]) == 1
    assert capsys.readouterr().err.endswith("== import-linter\n\nFailed: mypy.\n")
