"""Writes stand-in objects, archives and shared libraries: true ELF headers, symbols and fatbins, and no code.

    stand-in FILE CPU [defines=A,B] [needs=A,B] [code=sm_80,compute_80] [rdc=sm_80] [soname=NAME] [uses=SONAME,...]
                      [versions=GLIBC_2.31,...]
    stand-in ARCHIVE.a MEMBER.o...

The name of FILE gives its kind. `code` is finished device code, and `rdc` is code that awaits a device link.
"""

import os
import struct
import sys

# e_machine, and the bits of a pointer
CPUS = {"x86_64": (62, 64), "i686": (3, 32), "aarch64": (183, 64), "arm": (40, 32), "ppc64le": (21, 64)}
ET_REL, ET_DYN = 1, 3
SHT_PROGBITS, SHT_SYMTAB, SHT_STRTAB, SHT_DYNAMIC, SHT_DYNSYM = 1, 2, 3, 6, 11
SHT_GNU_VERDEF = 0x6FFFFFFD
DT_NEEDED, DT_SONAME = 1, 14
GLOBAL_FUNCTION, SHN_UNDEF, SHN_ABS = 0x12, 0, 0xFFF1


def fatbin(gpus: list[str]) -> bytes:
    images = b""
    for gpu in gpus:
        form, number = gpu.split("_")
        kind = {"compute": 1, "sm": 2, "lto": 8}[form]
        flags = {"a": 1 << 20, "f": 1 << 21}.get(number[-1], 0)
        images += struct.pack("<HHIQ12xI8xQ", kind, 0x101, 48, 0, int(number.rstrip("af")), flags)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(images)) + images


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
    sections = [(".dynsym", SHT_DYNSYM, symbols) if is_shared else (".symtab", SHT_SYMTAB, symbols)]
    for fact, name in ("code", ".nv_fatbin"), ("rdc", "__nv_relfatbin"):
        if fact in facts:
            sections.append((name, SHT_PROGBITS, fatbin(facts[fact])))
    if is_shared:
        tags = [(tag, string(name)) for fact, tag in (("soname", DT_SONAME), ("uses", DT_NEEDED))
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
    body, table = b"", bytes(section_header.size)
    for offset, (_, kind, content) in zip(names, sections):
        table += section_header.pack(offset, kind, 0, 0, file_header.size + len(body), len(content), 1, 0, 1, 0)
        body += content + bytes(-len(content) % 8)
    return file_header.pack(b"\x7fELF", bits // 32, 1, 1, ET_DYN if is_shared else ET_REL, machine, 1, 0, 0,
                            file_header.size + len(body), 0, file_header.size, 0, 0, section_header.size,
                            len(sections) + 1, 1) + body + table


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
    if unknown := facts.keys() - {"defines", "needs", "code", "rdc", "soname", "uses", "versions"}:
        raise ValueError(f"unknown facts: {unknown}")
    if "rdc" in facts:
        facts.setdefault("needs", []).append("__cudaRegisterLinkedBinary_" + os.path.basename(path).split(".")[0])
    image = elf(words[0], ".so" in os.path.basename(path), facts)
    return archive({"member.o": image}) if path.endswith(".a") else image


def write(path: str, *words: str) -> None:
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "wb") as file:
        file.write(content(path, list(words)))


if __name__ == "__main__":
    write(*sys.argv[1:])
