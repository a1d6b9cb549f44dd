"""Writes stand-in objects, archives and shared libraries: true ELF headers, symbols and fatbins, and no code.

    stand-in FILE CPU [defines=A,B] [needs=A,B] [code=sm_80,compute_80] [rdc=sm_80] [soname=NAME] [uses=SONAME,...]
                      [loader=PATH] [runpath=DIR] [float=soft|hard] [versions=GLIBC_2.31,...]
                      [wants=SONAME:VERSION:SYMBOL,...]
    stand-in ARCHIVE.a MEMBER.o...

The name of FILE gives its kind. `code` is finished device code, and `rdc` is code that awaits a device link. Each
entry is a fatbin's image, and `/` among them starts the next fatbin. After `@` comes the version of PTX, or the CUDA
release of a cubin. `empty_75` is a cubin with no code, and `other_0` an entry of an unknown kind. A file with a `loader`
is a program. It defines `versions`, and needs those in `wants`; weakly if they end in `?`.
"""

import os
import struct
import sys
from itertools import groupby

# e_machine, and the bits of a pointer
CPUS = {"x86_64": (62, 64), "i686": (3, 32), "aarch64": (183, 64), "arm": (40, 32), "ppc64le": (21, 64)}
ET_REL, ET_EXEC, ET_DYN = 1, 2, 3
SHT_PROGBITS, SHT_SYMTAB, SHT_STRTAB, SHT_DYNAMIC, SHT_DYNSYM = 1, 2, 3, 6, 11
SHT_GNU_VERDEF, SHT_VERNEED, SHT_VERSYM = 0x6FFFFFFD, 0x6FFFFFFE, 0x6FFFFFFF
DT_NEEDED, DT_SONAME, DT_RUNPATH = 1, 14, 29
PT_INTERP, EM_CUDA = 3, 190
FACTS = {"defines", "needs", "code", "rdc", "soname", "uses", "loader", "runpath", "float", "versions", "wants"}
GLOBAL_FUNCTION, SHN_UNDEF, SHN_ABS = 0x12, 0, 0xFFF1


def cubin(number: int, release: int, is_empty: bool) -> bytes:
    header = struct.pack("<4s5B7xHHI16xQI6H", b"\x7fELF", 2, 1, 1, 0x33, 7, 2, EM_CUDA, release, 64, number, 64, 0, 0, 64, 1, 0)
    return header + struct.pack("<4xIQ16xQ24x", SHT_PROGBITS, 6, 0 if is_empty else 8)


def image(entry: str) -> bytes:
    gpu, _, version = entry.partition("@")
    form, name = gpu.split("_")
    number = int(name.rstrip("af"))
    major, minor = map(int, (version or "0.0").split("."))
    kind = {"compute": 1, "sm": 2, "empty": 2, "lto": 8, "other": 256}[form]
    flags = {"a": 1 << 20, "f": 1 << 21}.get(name[-1], 0)
    content = cubin(number, major * 10 + minor, form == "empty") if kind == 2 else b""
    return struct.pack("<HHIQ8xHHI8xQ", kind, 0x101, 48, len(content), minor, major, number, flags) + content


def fatbins(entries: list[str]) -> bytes:
    groups = [b"".join(map(image, group)) for is_gap, group in groupby(entries, lambda entry: entry == "/") if not is_gap]
    return b"".join(struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(images)) + images for images in groups)


def elf(cpu: str, is_shared: bool, facts: dict[str, list[str]]) -> bytes:
    machine, bits = CPUS[cpu]
    word = "Q" if bits == 64 else "I"
    strings = bytearray(b"\0")  # one table serves sections, symbols and sonames

    def string(text: str) -> int:
        strings.extend(text.encode() + b"\0")
        return len(strings) - len(text) - 1

    def symbol(name: str, section: int) -> bytes:
        return struct.pack("<IBxH16x" if bits == 64 else "<I8xBxH", string(name), GLOBAL_FUNCTION, section)

    symbols = bytes(24 if bits == 64 else 16)
    symbols += b"".join(symbol(name, SHN_ABS) for name in facts.get("defines", []))
    symbols += b"".join(symbol(name, SHN_UNDEF) for name in facts.get("needs", []))
    wants = [entry.split(":") for entry in facts.get("wants", [])]
    indices = bytes(2 * len(symbols) // (24 if bits == 64 else 16))
    needs = b""
    for index, (soname, version, name) in enumerate(wants, 2):
        symbols += symbol(name, SHN_UNDEF)
        indices += struct.pack("<H", index)
        needs += struct.pack("<HHIII", 1, 1, string(soname), 16, 32 if index <= len(wants) else 0)
        needs += struct.pack("<4xHHI4x", 2 * version.endswith("?"), index, string(version.rstrip("?")))
    sections = [(".dynsym", SHT_DYNSYM, symbols) if is_shared else (".symtab", SHT_SYMTAB, symbols)]
    for fact, name in ("code", ".nv_fatbin"), ("rdc", "__nv_relfatbin"):
        if fact in facts:
            sections.append((name, SHT_PROGBITS, fatbins(facts[fact])))
    if wants:
        sections += [(".gnu.version", SHT_VERSYM, indices), (".gnu.version_r", SHT_VERNEED, needs)]
    if is_shared:
        tags = [(tag, string(name)) for fact, tag in (("soname", DT_SONAME), ("uses", DT_NEEDED), ("runpath", DT_RUNPATH))
                for name in facts.get(fact, [])]
        sections.append((".dynamic", SHT_DYNAMIC, b"".join(struct.pack(f"<2{word}", *tag) for tag in [*tags, (0, 0)])))
    if versions := facts.get("versions"):
        sections.append((".gnu.version_d", SHT_GNU_VERDEF, b"".join(
            struct.pack("<4H5I", 1, 0, index + 2, 1, 0, 20, 28 * (name != versions[-1]), string(name), 0)
            for index, name in enumerate(versions))))
    names = [string(name) for name in [".strtab", *(section[0] for section in sections)]]
    sections.insert(0, (".strtab", SHT_STRTAB, bytes(strings)))

    file_header = struct.Struct(f"<4s3B9xHHI3{word}I6H")
    section_header = struct.Struct(f"<II4{word}II2{word}")
    segment = struct.Struct("<I4xQ16xQ16x" if bits == 64 else "<II8xI12x")
    body, table = b"", bytes(section_header.size)
    for loader in facts.get("loader", []):
        body = segment.pack(PT_INTERP, file_header.size + segment.size, len(loader)) + loader.encode()
        body += bytes(-len(body) % 8)
    segments = len(facts.get("loader", []))
    flags = {"soft": 0x200, "hard": 0x400}[facts["float"][0]] if "float" in facts else 0
    for offset, (_, kind, content) in zip(names, sections):
        table += section_header.pack(offset, kind, 0, 0, file_header.size + len(body), len(content), 1, 0, 1, 0)
        body += content + bytes(-len(content) % 8)
    kind = ET_EXEC if segments else ET_DYN if is_shared else ET_REL
    return file_header.pack(b"\x7fELF", bits // 32, 1, 1, kind, machine, 1, 0,
                            file_header.size * segments, file_header.size + len(body), flags, file_header.size,
                            segment.size, segments, section_header.size, len(sections) + 1, 1) + body + table


def archive(members: dict[str, bytes]) -> bytes:
    return b"!<arch>\n" + b"".join(f"{name + '/':16}{0:<12}{0:<6}{0:<6}{644:<8}{len(content):<10}`\n".encode() + content
                                   for name, content in members.items())


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def content(path: str, words: list[str]) -> bytes:
    if words[0] not in CPUS:
        return archive({member: read(member) for member in words})
    facts = {key: values.split(",") for key, values in (word.split("=") for word in words[1:])}
    if unknown := facts.keys() - FACTS:
        raise ValueError(f"unknown facts: {unknown}")
    if "rdc" in facts:
        facts.setdefault("needs", []).append("__cudaRegisterLinkedBinary_" + os.path.basename(path).split(".")[0])
    file = elf(words[0], ".so" in os.path.basename(path) or "loader" in facts, facts)
    return archive({"member.o": file}) if path.endswith(".a") else file


def write(path: str, *words: str) -> None:
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "wb") as file:
        file.write(content(path, list(words)))


if __name__ == "__main__":
    write(*sys.argv[1:])
