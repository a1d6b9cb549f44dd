"""A stand-in for conda-forge and a wheel index, with a few tiny packages, on loopback.

registry.py DIRECTORY [CERTIFICATE KEY] writes its port into DIRECTORY/port, and each request into DIRECTORY/log. It also
answers as a proxy, from its own packages. These files in DIRECTORY change what it does:

    newer      version 2 of each package is there too
    hold       a package stops half way until the file is gone, and `held` appears
    tampered   a package has other bytes than its hash says
    lost       a package that the index lists is not found

Under /private/ it has version 3, for the login me:s3cr@t-word, the query token=s3cr3t-query or the folder /t/s3cr3t-folder/.
"""

import base64
import hashlib
import io
import json
import random
import ssl
import sys
import tarfile
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlparse

STATE = Path(sys.argv[1])
PLACEHOLDER = "/opt/anaconda1anaconda2anaconda3"


def conda_package(name: str, version: str, filler: int) -> tuple[dict, bytes]:
    index = {"name": name, "version": version, "build": "0", "build_number": 0, "subdir": "linux-64", "depends": []}
    index["license"] = "Toy-Licence"
    specs = "lib/gcc/toy/1/specs"
    files = {
        f"include/{name}.h": f"#define {name.upper()} {version}\n".encode(),
        specs: f"%{{!static:-rpath {PLACEHOLDER}/lib}} -L{PLACEHOLDER}/lib\n".encode(),
        "filler": random.Random(filler).randbytes(2**20),
    }
    paths = [{"_path": path, "path_type": "hardlink"} for path in files]
    paths[1].update(prefix_placeholder=PLACEHOLDER, file_mode="text")
    files["info/index.json"] = json.dumps(index).encode()
    files["info/paths.json"] = json.dumps({"paths_version": 1, "paths": paths}).encode()
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return index, packed.getvalue()


def wheel(version: str, filler: int) -> bytes:
    info = f"spoke-{version}.dist-info"
    files = {
        "spoke/include/spoke.h": f"#define SPOKE {version}\n",
        "spoke/filler": random.Random(filler).randbytes(2**20),
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: spoke\nVersion: {version}\nLicense: Spoke-Licence\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return packed.getvalue()


def packages(versions: str, filler: int) -> dict[str, bytes]:
    served, records, links = {}, {}, ""
    for version in versions:
        index, content = conda_package("toy", version, filler)
        served[f"/conda-forge/linux-64/toy-{version}-0.tar.bz2"] = content
        records[f"toy-{version}-0.tar.bz2"] = dict(index, size=len(content), sha256=hashlib.sha256(content).hexdigest())
        path = f"/files/spoke-{version}-py3-none-any.whl"
        served[path] = wheel(version, filler)
        served[f"{path}.metadata"] = zipfile.ZipFile(io.BytesIO(served[path])).read(f"spoke-{version}.dist-info/METADATA")
        links += f'<a href="{path}#sha256={hashlib.sha256(served[path]).hexdigest()}" data-core-metadata="true">x</a>'
    served["/simple/spoke/"] = links.encode()
    served["/conda-forge/linux-64/repodata.json"] = json.dumps({"packages": records}).encode()
    served["/conda-forge/noarch/repodata.json"] = b'{"packages": {}}'
    return served


class Handler(BaseHTTPRequestHandler):
    def has_access(self) -> bool:
        has_login = self.headers["Authorization"] == f"Basic {base64.b64encode(b'me:s3cr@t-word').decode()}"
        return has_login or self.path.startswith("/t/s3cr3t-folder/") or self.path.endswith("?token=s3cr3t-query")

    def answer(self) -> bytes:
        path = urlparse(self.path).path
        is_package = path.endswith((".tar.bz2", ".whl"))
        content = (NEWER if (STATE / "newer").exists() else OLDER).get(path)
        if "/private/" in path:
            if not self.has_access():
                self.send_error(403)
                return b""
            content = PRIVATE.get(path.partition("/private")[2])
        if is_package and (STATE / "tampered").exists():
            content = packages("1", filler=1)[path]
        is_found = content is not None and not (is_package and (STATE / "lost").exists())
        self.send_response(200 if is_found else 404)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(content) if is_found else 0))
        self.end_headers()
        return content if is_found else b""

    def do_HEAD(self) -> None:
        self.answer()

    def do_GET(self) -> None:
        content = self.answer()
        self.wfile.write(content[: len(content) // 2])
        while len(content) > 2**20 and (STATE / "hold").exists():
            (STATE / "held").touch()
            time.sleep(0.05)
        self.wfile.write(content[len(content) // 2 :])

    def log_message(self, *_: object) -> None:
        with (STATE / "log").open("a") as log:
            print(self.command, self.path, file=log)


OLDER, NEWER = packages("1", filler=0), packages("12", filler=0)
PRIVATE = packages("3", filler=0)
server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
if sys.argv[2:]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*sys.argv[2:])
    server.socket = context.wrap_socket(server.socket, server_side=True)
(STATE / "port").write_text(str(server.server_port))
# It ends with the test, which removes the directory.
server.timeout = 0.2
while STATE.exists():
    server.handle_request()
