"""Disks that really fail: the kernel refuses the writes, and nothing in the box is patched."""

import resource
import subprocess
from contextlib import contextmanager

import pytest


@contextmanager
def no_writes(pid):
    """Every write by that process to a file fails, as when a card gives out under open files."""
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


class SmallDisk:
    """A tmpfs at `folder`, seen only by commands that begin with `inside`. It needs no root."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        script = 'mount -t tmpfs -o size=4m small "$0" && echo mounted && exec cat'
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
        try:
            self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except FileNotFoundError:
            pytest.skip("unshare is not installed")
        if not self._holder.stdout.readline():
            self.close()
            pytest.skip("this machine allows no private mounts")
        target = ["--target", str(self._holder.pid), "--user", "--mount"]
        self.inside = ["nsenter", *target, "--preserve-credentials", "--wd=."]

    def run(self, script):
        subprocess.run([*self.inside, "sh", "-c", script, self.folder], check=True)

    def fill(self):
        self.run('! cat /dev/zero 2>/dev/null >>"$0/filler"')

    def lock(self):
        self.run('mount -o remount,bind,ro "$0"')

    def mend(self):
        self.run('mount -o remount,bind,rw "$0" && rm -f "$0/filler"')

    def close(self):
        self._holder.communicate()
