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
from collections.abc import Callable
from itertools import groupby

# e_machine, and the bits of a pointer
CPUS = {"x86_64": (62, 64), "i686": (3, 32), "aarch64": (183, 64), "arm": (40, 32), "ppc64le": (21, 64)}
ET_REL, ET_EXEC, ET_DYN = 1, 2, 3
SHT_PROGBITS, SHT_SYMTAB, SHT_STRTAB, SHT_RELA, SHT_HASH, SHT_DYNAMIC, SHT_DYNSYM = 1, 2, 3, 4, 5, 6, 11
SHT_GNU_VERDEF, SHT_VERNEED, SHT_VERSYM = 0x6FFFFFFD, 0x6FFFFFFE, 0x6FFFFFFF
DT_NEEDED, DT_RELASZ, DT_STRSZ, DT_SONAME, DT_RUNPATH = 1, 8, 10, 14, 29
# The tag by which the loader finds each kind of table.
TABLE_TAGS = {SHT_HASH: 4, SHT_STRTAB: 5, SHT_DYNSYM: 6, SHT_RELA: 7, SHT_VERSYM: 0x6FFFFFF0, SHT_GNU_VERDEF: 0x6FFFFFFC,
              SHT_VERNEED: 0x6FFFFFFE}
PT_LOAD, PT_DYNAMIC, PT_INTERP, EM_CUDA = 1, 2, 3, 190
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


def version_sections(defined: list[str], wants: list[list[str]], symbol_count: int,
                     string: Callable[[str], int]) -> list[tuple[str, int, bytes]]:
    """The wanted symbols are the last."""
    first = 2 + len(defined)
    definitions = b"".join(struct.pack("<4H5I", 1, 0, index, 1, 0, 20, 28 * (name != defined[-1]), string(name), 0)
                           for index, name in enumerate(defined, 2))
    indices, needs = bytes(2 * (symbol_count - len(wants))), b""
    for index, (soname, version, _) in enumerate(wants, first):
        indices += struct.pack("<H", index)
        needs += struct.pack("<HHIII", 1, 1, string(soname), 16, 32 * (index + 1 < first + len(wants)))
        needs += struct.pack("<4xHHI4x", 2 * version.endswith("?"), index, string(version.rstrip("?")))
    return [(".gnu.version", SHT_VERSYM, indices), (".gnu.version_r", SHT_VERNEED, needs),
            (".gnu.version_d", SHT_GNU_VERDEF, definitions)]


def elf(cpu: str, is_shared: bool, facts: dict[str, list[str]]) -> bytes:
    machine, bits = CPUS[cpu]
    word = "Q" if bits == 64 else "I"
    strings = bytearray(b"\0")  # one table serves sections, symbols and sonames

    def string(text: str) -> int:
        strings.extend(text.encode() + b"\0")
        return len(strings) - len(text) - 1

    def symbol(name: str, section: int) -> bytes:
        return struct.pack("<IBxH16x" if bits == 64 else "<I8xBxH", string(name), GLOBAL_FUNCTION, section)

    defined, needed = facts.get("defines", []), facts.get("needs", [])
    wants = [entry.split(":") for entry in facts.get("wants", [])]
    symbols = [bytes(24 if bits == 64 else 16), *(symbol(name, SHN_ABS) for name in defined),
               *(symbol(name, SHN_UNDEF) for name in [*needed, *(want[2] for want in wants)])]
    sections = [(".dynsym" if is_shared else ".symtab", SHT_DYNSYM if is_shared else SHT_SYMTAB, b"".join(symbols))]
    for fact, name in ("code", ".nv_fatbin"), ("rdc", "__nv_relfatbin"):
        if fact in facts:
            sections.append((name, SHT_PROGBITS, fatbins(facts[fact])))
    tags = [(tag, string(name)) for fact, tag in (("soname", DT_SONAME), ("uses", DT_NEEDED), ("runpath", DT_RUNPATH))
            for name in facts.get(fact, [])]
    tags += [(DT_NEEDED, string(name)) for name in dict.fromkeys(want[0] for want in wants)
             if name not in facts.get("uses", [])]
    if is_shared:
        relocations = b"".join(struct.pack(f"<3{word}", 0, index << (32 if bits == 64 else 8), 0)
                               for index in range(1 + len(defined), len(symbols)))
        sections += [(".hash", SHT_HASH, struct.pack("<II", 0, len(symbols))), (".rela.dyn", SHT_RELA, relocations)]
        sections += version_sections(facts.get("versions", []), wants, len(symbols), string)
        tags.append((DT_RELASZ, len(relocations)))
    names = [string(name) for name in [".strtab", *(section[0] for section in sections), ".dynamic"]]
    sections.insert(0, (".strtab", SHT_STRTAB, bytes(strings)))

    file_header = struct.Struct(f"<4s3B9xHHI3{word}I6H")
    section_header = struct.Struct(f"<II4{word}II2{word}")
    segment = struct.Struct("<I4xQQ8xQ16x" if bits == 64 else "<III4xI12x")
    loader = "".join(facts.get("loader", [])).encode()
    segment_count = 2 + bool(loader) if is_shared else 0
    start = file_header.size + segment_count * segment.size
    body, table = loader, bytes(section_header.size)

    def place(name: int, kind: int, content: bytes) -> int:
        nonlocal body, table
        body += bytes(-(start + len(body)) % 8)
        table += section_header.pack(name, kind, 0, 0, start + len(body), len(content), 1, 0, 1, 0)
        body += content
        return start + len(body) - len(content)

    for offset, (_, kind, content) in zip(names, sections):
        address = place(offset, kind, content)
        tags += [(TABLE_TAGS[kind], address)] if kind in TABLE_TAGS and content else []
    segments = []
    if is_shared:
        dynamic = b"".join(struct.pack(f"<2{word}", *tag) for tag in [*tags, (DT_STRSZ, len(strings)), (0, 0)])
        address = place(names[-1], SHT_DYNAMIC, dynamic)
        segments = [(PT_LOAD, 0, 0, start + len(body)), (PT_DYNAMIC, address, address, len(dynamic)),
                    (PT_INTERP, start, start, len(loader))][:segment_count]
    body += bytes(-(start + len(body)) % 8)
    flags = {"soft": 0x200, "hard": 0x400}[facts["float"][0]] if "float" in facts else 0
    kind = ET_EXEC if loader else ET_DYN if is_shared else ET_REL
    header = file_header.pack(b"\x7fELF", bits // 32, 1, 1, kind, machine, 1, 0, file_header.size * is_shared,
                              start + len(body), flags, file_header.size, segment.size, segment_count,
                              section_header.size, len(table) // section_header.size, 1)
    return header + b"".join(segment.pack(*each) for each in segments) + body + table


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
