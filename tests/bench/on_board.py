"""--cross-on against scp and ssh. The board is a stand-in: this machine, behind an sshd on loopback."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import Command, Seconds, output_of, time_interleaved, time_once

TESTS = 200


def write_script(path: Path, text: str) -> None:
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@contextmanager
def board() -> Iterator[Path]:
    """Meanwhile, ssh and scp reach it by any name, and the working directory is empty. Yields sshd's log."""
    top = Path("board").absolute()
    for name in "home", "bin", "work":
        (top / name).mkdir(parents=True)
    for key in "host", "user":
        output_of(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", str(top / key)])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    write_script(top / "serve", f'cd {top}/home && HOME=$PWD exec sh -c "$SSH_ORIGINAL_COMMAND"')
    (top / "sshd").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {top}/host\nAuthorizedKeysFile {top}/user.pub\n"
        f"ForceCommand {top}/serve\nPidFile none\nStrictModes no\nPasswordAuthentication no\nPermitUserRC no\n"
    )
    (top / "known").write_text(f"board {(top / 'host.pub').read_text()}")
    (top / "ssh").write_text(
        f"HostName 127.0.0.1\nPort {port}\nIdentityFile {top}/user\nIdentitiesOnly yes\nBatchMode yes\n"
        f"HostKeyAlias board\nUserKnownHostsFile {top}/known\n"
    )
    for name in "ssh", "scp":
        write_script(top / "bin" / name, f'exec {shutil.which(name)} -F {top}/ssh "$@"')
    path, directory, log = os.environ["PATH"], Path.cwd(), top / "log"
    log.touch()
    with subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", str(top / "sshd"), "-E", str(log)]) as server:
        while "Server listening" not in log.read_text() and server.poll() is None:
            time.sleep(0.1)
        os.environ.update(PATH=f"{top}/bin:{path}", XDG_RUNTIME_DIR=str(top))
        os.chdir(top / "work")
        try:
            yield log
        finally:
            # The shared connection would stay for ten minutes, and keep our output open.
            for connection in top.glob("nvcc-cross-*/*/ssh"):
                output_of(["ssh", "-S", str(connection), "-O", "exit", "board"])
            os.environ["PATH"] = path
            os.chdir(directory)
            server.terminate()


def measure(program: str) -> tuple[Seconds, int, list[list[Seconds]]]:
    """ctest's time and its connections, and pairs of scp with ssh and ours: alone, and with 50 MB of data."""
    ours: Command = [program, "--cross-target=x86_64-linux-gnu", "--cross-on=board", "--cross-run", "./test"]
    with board() as log:
        Path("test.c").write_text("int main(void) { return 0; }\n")
        output_of(["cc", "test.c", "-o", "test"])
        words = " ".join(f'"{word}"' for word in ours)
        Path("CTestTestfile.cmake").write_text("".join(f"add_test(t{number} {words})\n" for number in range(TESTS)))
        ctest = time_once(["ctest"])
        connections = log.read_text().count("Accepted ")

        by_hand = ["sh", "-c", "scp -O -r test data board: && ssh board ./test"]
        Path("data").mkdir()
        pairs = []
        for files in 0, 500:
            for number in range(files):
                Path(f"data/{number}").write_bytes(os.urandom(100_000))
            output_of(ours)
            pairs.append(time_interleaved([by_hand, ours], 15))
    return ctest, connections, pairs
