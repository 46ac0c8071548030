"""A throwaway PostgreSQL server on loopback.

As a program it prints its address, then obeys the lines of its input (stop, crash, start, proxy, or SQL), answering
each with a line, and removes the server when its input ends.
"""

import itertools
import os
import random
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

CANDIDATES = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
PROGRAMS = next((Path(found).resolve().parent for found in CANDIDATES if found), None)

# Roles in the group "guarded" must give a password.
ACCESS = "host all +guarded 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n"


def relay(client, port, dice):
    """Passes bytes both ways, and sooner or later cuts the line instead: before a request, or before its answer."""
    try:
        with client, socket.create_connection(("127.0.0.1", port)) as server:
            for _ in range(dice.randrange(30, 160)):
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                (server if source is client else client).sendall(data)
    except OSError:
        pass


class Server:
    def __init__(self, durable=False):
        assert PROGRAMS, "PostgreSQL's server is not installed"
        self.folder = Path(tempfile.mkdtemp(prefix="orrery-postgres-"))
        # The server refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = self.url_for("admin")
        try:
            self.set_up(durable)
        except BaseException:
            self.close()
            raise

    def set_up(self, durable):
        self.run("initdb", "--no-sync", "--username=admin", "--encoding=UTF8", "--locale=C", "--auth=trust")
        (self.folder / "pg_hba.conf").write_text(ACCESS)
        with open(self.folder / "postgresql.conf", "a", encoding="utf-8") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n"
                           f"fsync = {'on' if durable else 'off'}\n")
        self.start()
        self.sql("CREATE ROLE guarded")

    def url_for(self, login):
        return f"postgresql://{login}@127.0.0.1:{self.port}/postgres"

    def run(self, program, *arguments):
        subprocess.run([PROGRAMS / program, "-D", self.folder, *arguments], user=self.user, cwd=self.folder, check=True,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    def start(self):
        self.run("pg_ctl", "start", "--log=server.log")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "stop", f"--mode={mode}")

    def crash(self):
        self.stop("immediate")

    def proxy(self):
        """An address of this server that keeps dropping its connections."""
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def accept():
            for dice in map(random.Random, itertools.count()):
                threading.Thread(target=relay, args=(listener.accept()[0], self.port, dice), daemon=True).start()

        threading.Thread(target=accept, daemon=True).start()
        return self.url.replace(f":{self.port}/", f":{listener.getsockname()[1]}/")

    def sql(self, text, login="admin"):
        """What psql prints, or its complaint."""
        return subprocess.run(["psql", "-XAtq", "-c", text, self.url_for(login)], encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False).stdout.strip()

    def close(self):
        if (self.folder / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)


class WithServer:
    """Gives a test case a server, which its tests share."""

    @classmethod
    def setUpClass(cls):
        cls.server = Server()
        cls.addClassCleanup(cls.server.close)

    def make_url(self):
        """The address of a world that is not there yet, in the schema "orrery"."""
        self.server.sql("DROP SCHEMA IF EXISTS orrery CASCADE")
        return self.server.url


def serve():
    server = Server(durable="--durable" in sys.argv)
    try:
        print(server.url, flush=True)
        for line in map(str.strip, sys.stdin):
            answer = getattr(server, line)() if line in ("stop", "crash", "start", "proxy") else server.sql(line)
            print((answer or "").replace("\n", " "), flush=True)
    finally:
        server.close()


if __name__ == "__main__":
    serve()
