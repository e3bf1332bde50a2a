"""A real terminal: a tmux server of the test's own."""

import os
import shutil
import subprocess
import tempfile
import time


def until(condition, explain=lambda: "it never happened", seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
    return result


class Terminal:
    def __init__(self):
        self.folder = tempfile.mkdtemp(prefix="tmux-", dir="/tmp")  # A socket's path must be short.
        self.opened = 0

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", f"{self.folder}/socket", *arguments]
        # readline sets LINES and COLUMNS behind os.environ's back, and a child would inherit them.
        return subprocess.run(command, env=os.environ, capture_output=True, text=True).stdout

    def start(self, command, width=140, height=40):
        self.opened += 1
        script = f"PATH='{os.environ['PATH']}'; {command}; echo EXITED $?; read line"
        self.tmux(
            "new-session",
            "-d",
            "-s",
            f"s{self.opened}",
            "-x",
            str(width),
            "-y",
            str(height),
            "-c",
            os.getcwd(),
            "sh",
            "-c",
            script,
        )

    def keys(self, *keys):
        self.tmux("send-keys", "-t", f"s{self.opened}", *keys)

    def screen(self):
        return self.tmux("capture-pane", "-p", "-t", f"s{self.opened}")

    def wait_for(self, text):
        until(lambda: text in self.screen(), lambda: f"no {text!r} on:\n{self.screen()}")

    def close(self):
        self.tmux("kill-server")
        shutil.rmtree(self.folder)
