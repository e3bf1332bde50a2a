"""Times whole processes, taking turns with what they are compared with."""

import fcntl
import os
import pty
import select
import signal
import statistics
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import NamedTuple

import psutil

FRAME = 16  # ms, the goal for a key
CLEAR_THE_BOX = "\x15"  # Ctrl+U
PATIENCE = 30  # seconds to wait for text on a screen
# A child's peak memory is never below its parent's, so the parent is a bare interpreter.
LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_WRONLY, 0) for n in (1, 2)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
print(os.waitstatus_to_exitcode(status), seconds * 1000, cpu * 1000, usage.ru_maxrss)
"""


class Sample(NamedTuple):
    ms: float
    mb: float = 0
    cpu: float = 0  # milliseconds of processor time, which other work on the machine disturbs less


def environment(home):
    return {"HOME": str(home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "TERM": "xterm-256color"}


def process(command, home, cwd=None, stdin="", before=None, statuses=(0,)):
    """A measurement of one run. `before` is not timed."""

    def measure():
        if before:
            before()
        launch = [sys.executable, "-ISc", LAUNCHER, *command]
        done = subprocess.run(
            launch, cwd=cwd or home, env=environment(home), input=stdin, capture_output=True, text=True
        )
        status, ms, cpu, kilobytes = map(float, done.stdout.split())
        assert status in statuses, f"{command} exited {status}"
        return Sample(ms, kilobytes / 1024, cpu)

    return measure


def peer(options, name, *arguments, **more):
    """As `process`, or None if no peers were given."""
    return process([options.peers / name, *arguments], **more) if options.peers else None


class Screen:
    """A program on a pseudo-terminal of 140 by 40."""

    def __init__(self, command, home, cwd):
        self.terminal, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 140, 0, 0))
        self.started = time.perf_counter()
        self.child = subprocess.Popen(
            command,
            cwd=cwd,
            env=environment(home),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
        )
        os.close(theirs)

    def until(self, text, since):
        seen = b""
        while text.encode() not in seen:
            left = since + PATIENCE - time.perf_counter()  # A blinking cursor keeps the output coming.
            is_alive = left > 0 and select.select([self.terminal], [], [], left)[0]
            assert is_alive, f"{text!r} never appeared: {seen[-900:]}"
            seen = seen[-900:] + os.read(self.terminal, 1 << 16)
        return Sample((time.perf_counter() - since) * 1000, self.peak())

    def peak(self):
        status = Path(f"/proc/{self.child.pid}/status")
        if status.exists():
            return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
        return psutil.Process(self.child.pid).memory_info().rss / 2**20

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            if select.select([self.terminal], [], [], left)[0]:
                os.read(self.terminal, 1 << 16)

    def press(self, keys, expected, pause=0.15):
        self.rest(pause)
        start = time.perf_counter()
        os.write(self.terminal, keys.encode())
        return self.until(expected, start)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()
        os.close(self.terminal)


def first_rows(command, home, cwd, text, before=None):
    def measure():
        if before:
            before()
        with Screen(command, home, cwd) as screen:
            return screen.until(text, screen.started)

    return measure


HEADER = (
    "| Job | ms | CPU ms | Peak MB | Against | Ratio | CPU ratio | Goal |\n|---|--:|--:|--:|---|--:|--:|---|"
)


def compare(job, ours, theirs=None, against="", *, goal=None, rounds=15):
    """Prints one row. `goal` is a ratio if there is something to compare with, and otherwise milliseconds."""
    _warm_up, *pairs = [(ours(), theirs() if theirs else None) for _ in range(rounds + 1)]
    ms = statistics.median(own.ms for own, _ in pairs)
    cpu = statistics.median(own.cpu for own, _ in pairs)
    mb = max(own.mb for own, _ in pairs)
    figure, versus, ratio, cpu_ratio, target = ms, "", "", "", ""
    if theirs:
        figure = statistics.median(own.ms / other.ms for own, other in pairs)
        versus = f"{against}: {statistics.median(other.ms for _, other in pairs):.0f} ms"
        ratio, target = f"{figure:.2f}×", f"{goal}×" if goal else ""
        if all(other.cpu for _, other in pairs):
            cpu_ratio = f"{statistics.median(own.cpu / other.cpu for own, other in pairs):.2f}×"
    elif goal and not against:
        target = f"{goal} ms"
    if target and figure > goal:
        target += " **missed**"
    amounts = [f"{amount:.0f}" if amount else "" for amount in (ms, cpu, mb)]
    cells = job, *amounts, versus, ratio, cpu_ratio, target
    print(f"| {' | '.join(cells)} |", flush=True)
