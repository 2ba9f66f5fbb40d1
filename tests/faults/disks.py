"""Disks that really fail: the kernel refuses the writes, and nothing in the box is patched."""

import resource
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests import needs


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

    def __init__(self, folder, mib=4):
        needs.private_mounts()
        folder.mkdir()
        self.folder = folder
        script = f'mount -t tmpfs -o size={mib}m small "$0" && echo mounted && exec cat'
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._holder.stdout.readline(), "The tmpfs could not be mounted."
        target = ["--target", str(self._holder.pid), "--user", "--mount"]
        self.inside = ["nsenter", *target, "--preserve-credentials", "--wd=."]

    def run(self, script):
        subprocess.run([*self.inside, "sh", "-c", script, self.folder], check=True)

    @property
    def path(self):
        """The folder, for this process."""
        return Path(f"/proc/{self._holder.pid}/root{self.folder}")

    def leave_free(self, size):
        (self.path / "filler").write_bytes(bytes(shutil.disk_usage(self.path).free - size))

    def fill(self):
        self.run('! cat /dev/zero 2>/dev/null >>"$0/filler"')

    def lock(self):
        self.run('mount -o remount,bind,ro "$0"')

    def repair(self):
        self.run('mount -o remount,bind,rw "$0" && rm -f "$0/filler"')

    def close(self):
        self._holder.communicate()
