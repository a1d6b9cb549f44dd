"""conda_create.py STORE SCRATCH [DIRECTORY PREFIX SPEC...]: installs those packages, or prints where the client is."""

import sys
from pathlib import Path

import clients
from parts import Request, leave

store, scratch = map(Path, sys.argv[1:3])
client = clients.load(clients.CONDA, [], store, scratch)
if sys.argv[3:]:
    from conda import Conda

    Conda(scratch).solve(Request("piece", specs=sys.argv[5:])).install(Path(sys.argv[3]), Path(sys.argv[4]))
else:
    print(client)
leave(0)
