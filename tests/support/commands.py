"""Runs holdover's commands, in this process or in one of their own."""

import gc
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from holdover.cli.main import main
from support import environment, needs

ROOT = Path(__file__).parents[2]
PROGRAM = str(Path(environment.SCRIPTS, "holdover.exe" if needs.IS_WINDOWS else "holdover"))
THOROUGH = bool(os.environ.get("HOLDOVER_THOROUGH"))  # Read before the environment is cleared.


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Holdover:
    def __init__(self, monkeypatch):
        self.monkeypatch = monkeypatch

    def attempt(self, *arguments, stdin="", env=None, cwd=None):
        with self.monkeypatch.context() as patch:
            patch.setattr(
                sys,
                "stdin",
                io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode())),
            )
            for name, value in (env or {}).items():
                patch.setenv(name, value)
            if cwd:
                patch.chdir(cwd)
            patch.setattr(sys, "stdout", out := io.StringIO())
            patch.setattr(sys, "stderr", err := io.StringIO())
            status = main([*map(str, arguments)])
        return Result(status, out.getvalue(), err.getvalue())

    def __call__(self, *arguments, status=0, **options):
        result = self.attempt(*arguments, **options)
        assert result.status == status, result
        return result.out + result.err

    def json(self, *arguments, status=0, **options):
        result = self.attempt(*arguments, "--json", **options)
        assert result.status == status, result
        return json.loads(result.out)

    def notes(self, session, *texts, **options):
        for text in texts:
            self("note", "--session", session, text, **options)
        return self.path(session, **options)

    def path(self, session, **options):
        return Path(self.json("show", session, **options)["path"])

    def texts(self, session, **options):
        return [entry["text"] for entry in self.json("show", session, **options)["entries"]]


def spawn(*arguments, env=None, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [PROGRAM, *map(str, arguments)], env=os.environ | (env or {}), encoding="utf-8", **pipes | options
    )


def run(*arguments, stdin="", **options):
    child = spawn(*arguments, **options)
    out, err = child.communicate(stdin, timeout=60)
    return Result(child.returncode, out, err)


def put_program(folder, name, source=""):
    """A program that runs this Python, with `sys` imported. On Windows it is a shim like those of npm."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.py").write_text(f"import sys\n{source}\n")
    if needs.IS_WINDOWS:
        program = folder / f"{name}.cmd"
        program.write_text(f'@"{sys.executable}" "%~dp0{name}.py" %*\r\n')
    else:
        program = folder / name
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$0.py" "$@"\n')
        program.chmod(0o755)
    return program


def git(folder, *arguments):
    if not needs.GIT:
        pytest.skip("needs git")
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def markdown(*folders):
    """Every file that holds a person's words, with its bytes."""
    derived = ("Current Status.md", "_project.md")
    return {
        path: path.read_bytes()
        for folder in folders
        for path in folder.rglob("*.md")
        if path.name not in derived
    }


def delete_local(store):
    """All that is not synced. Windows first needs the earlier commands' connections closed."""
    gc.collect()
    shutil.rmtree(store / ".holdover")


def is_private(*paths):
    """Windows has no modes: there a file is as private as the user's profile."""
    return needs.IS_WINDOWS or all(
        path.stat().st_mode & 0o777 == (0o700 if path.is_dir() else 0o600) for path in paths
    )


def configure(home, text):
    (folder := home / ".config/holdover").mkdir(parents=True, exist_ok=True)
    (folder / "config.toml").write_text(text)
