"""Makes, from a seed, a program or plug-in and its libraries, and then ships them with mistakes."""

import random
import shutil
import subprocess
from dataclasses import dataclass, field, replace
from pathlib import Path

MULTIARCH = "lib/aarch64-linux-gnu"
# Those that start with a slash are in the root.
FOLDERS = ["lib", "lib", "lib", "lib", "bin", "lib/sub", "other", f"/usr/{MULTIARCH}", f"/usr/{MULTIARCH}", "/opt/x/lib"]
RUN_PATHS = ["$ORIGIN", "$ORIGIN/../lib", "${ORIGIN}/../lib", "$ORIGIN/sub", "$ORIGIN/../lib/sub", "$ORIGIN/..",
             "$ORIGIN/../other", "/opt/x/lib", "/nowhere", "/opt/nowhere/../x/lib", "$ORIGIN/../nowhere/../lib"]
# From glibc 2.17, 2.32, 2.33, 2.36 and 2.38.
LIBC_FUNCTIONS = ["puts", "puts", "puts", "sigdescr_np", "fstat", "arc4random", "__isoc23_strtol"]


@dataclass(frozen=True)
class File:
    name: str
    libc: Path
    defines: dict[str, str] = field(default_factory=dict)  # symbol -> @@VERSION, @VERSION or ""
    uses: dict[str, bool] = field(default_factory=dict)  # symbol -> whether weakly
    needs: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


def assembly(file, is_program):
    lines = [".text"]
    if is_program:
        lines += [".globl _start", "_start: mov x0, #0", "mov x8, #94", "svc #0"]
    for name, is_weak in file.uses.items():
        lines += [f".weak {name}"] * is_weak
        if name.startswith("v") and "-no-pie" in file.flags and not is_weak:
            lines.append(f"adrp x0, {name}")  # which takes a copy relocation
        else:
            lines.append(f"adrp x0, :got:{name}" if name.startswith("v") or is_weak else f"bl {name}")
    for name, version in file.defines.items():
        label = f"{name}_own" if version else name
        lines += [".data" if name.startswith("v") else ".text", f".globl {label}", f"{label}: .word 0", f".size {label}, 4",
                  f".type {label}, %{'object' if name.startswith('v') else 'function'}"]
        lines += [f".symver {label}, {name}{version}"] * bool(version)
    return "\n".join([*lines, '.section .note.GNU-stack, "", %progbits', ""])


def link(file, output, against, is_program=False):
    output.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["aarch64-linux-gnu-as", "-o", against / "file.o"], input=assembly(file, is_program), text=True, check=True)
    command = ["aarch64-linux-gnu-ld", against / "file.o", "-o", output, "--unresolved-symbols=ignore-all", *file.flags]
    command += ["-E", "-dynamic-linker=/lib/ld-linux-aarch64.so.1"] if is_program else ["-shared", f"-soname={file.name}"]
    if versions := sorted({version.lstrip("@") for version in file.defines.values() if version}):
        (against / "versions").write_text("".join(f"{version} {{}};\n" for version in versions))
        command.append(f"--version-script={against}/versions")
    done = subprocess.run([*command, *(against / name for name in file.needs), file.libc], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def flags_of(rng):
    paths = rng.sample(RUN_PATHS, rng.choice([0, 1, 2, 3])) + ["$ORIGIN/../lib"] * (rng.random() < 0.6)
    flags = [f"-rpath={':'.join(paths)}"] if paths else []
    return (*flags, rng.choice(["--enable-new-dtags", "--disable-new-dtags"]), f"--hash-style={rng.choice(['gnu', 'sysv'])}")


def uses_of(rng, libraries, may_be_absent):
    offered = [name for library in libraries for name in library.defines]
    uses = {name: rng.random() < 0.2 for name in rng.sample(offered, min(len(offered), rng.randint(1, 3)))}
    if rng.random() < 0.2:
        uses[rng.choice(LIBC_FUNCTIONS)] = rng.random() < 0.2
    if rng.random() < 0.15:
        uses["f_of_program"] = not may_be_absent or rng.random() < 0.5
    return uses


def changed(rng, library, others):
    """Another release of it."""
    defines = dict(library.defines)
    name = rng.choice(list(defines))
    change = rng.choice(["drop", "unversion", "version", "hide", "rename", "adopt", "need less"])
    if change == "drop":
        del defines[name]
    elif change == "unversion":
        defines = dict.fromkeys(defines, "")
    elif change == "version":
        defines = {each: f"@@V{rng.randint(1, 2)}" for each in defines}
    elif change == "hide":
        defines[name] = defines[name].replace("@@", "@")
    elif change == "rename":
        defines[name] = rng.choice(["@@V1", "@@V2", "@@V3", "@V3", ""])
    elif change == "adopt":
        defines |= {each: version for each, version in rng.choice(others).defines.items() if each not in library.uses}
    return replace(library, defines=defines, needs=library.needs[change == "need less":])


def ship(rng, library, others, path, against):
    fate = rng.choices(["same", "changed", "missing", "empty", "text", "foreign", "linked", "dangling", "program", "cut"],
                       [50, 28, 3, 1, 1, 3, 6, 1, 1, 1])[0]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    original = (against / library.name).read_bytes()
    if fate == "changed":
        link(changed(rng, library, others), path, against)
    elif fate == "program":
        link(File("program", library.libc, flags=("-pie",)), path, against, is_program=True)
    elif fate in ("linked", "dangling"):
        path.symlink_to(f"{path.name}.0")
        if fate == "linked":
            path.with_name(f"{path.name}.0").write_bytes(original)
    elif fate != "missing":
        path.write_bytes({"same": original, "empty": b"", "text": b"libx.so.1.0\n" * 9, "cut": original[:200],
                          "foreign": original[:18] + b"\x3e\0" + original[20:]}[fate])


def generate(seed, libcs, folder):
    """Writes folder/dist and folder/root, the files to add to a root. Returns the program or plug-in."""
    rng = random.Random(seed)
    against = folder / "linked-against"
    against.mkdir(parents=True)
    libraries = []
    for number in range(rng.randint(1, 4)):
        versions = rng.choice([[""], ["@@V1"], ["@@V1", "@@V2"], ["@@V1", ""]])
        needs = rng.sample(libraries, rng.randint(0, min(2, len(libraries))))
        libraries.append(File(
            f"libgenerated{number}.so.1", rng.choice([libcs[0], *libcs]),
            {f"{kind}{number}_{i}": rng.choice(versions) for i, kind in enumerate("ffv")},
            uses_of(rng, libraries if rng.random() < 0.2 else needs, True), tuple(each.name for each in needs), flags_of(rng)))
        link(libraries[-1], against / libraries[-1].name, against)

    is_program = rng.random() < 0.75
    needs = rng.sample(libraries, rng.randint(1, len(libraries)))
    first = File("app" if is_program else "plugin.so", rng.choice([libcs[0], *libcs]),
                 {"f_of_program": ""} if rng.random() < 0.7 else {}, uses_of(rng, needs, False),
                 tuple(each.name for each in needs), (*flags_of(rng), *[rng.choice(["-pie", "-no-pie"])] * is_program))
    first = replace(first, uses={name: weak for name, weak in first.uses.items() if name not in first.defines})
    link(first, folder / "dist/bin" / first.name, against, is_program)
    for library in libraries:
        for place in rng.choices(FOLDERS, k=rng.choice([1, 1, 2, 3])):
            base = folder / ("root" if place.startswith("/") else "dist")
            ship(rng, library, libraries, base / place.lstrip("/") / library.name, against)
    shutil.rmtree(against)
    return folder / "dist/bin" / first.name
