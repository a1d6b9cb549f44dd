"""The small work tree that every command runs in.

Each source holds a string that starts with @@ and lists the macros and headers that it saw. Each prints a line from a
constructor, so any of them can be linked together, and the program's output shows which definitions won.
"""

import shutil
import subprocess

MACROS = """A B S F(1) PICKED FORCED __NVCC__ __CUDACC__ __CUDACC_RDC__ __CUDACC_VER_MAJOR__ __CUDA_ARCH_LIST__
    CUDA_API_PER_THREAD_DEFAULT_STREAM __cplusplus __STDC_VERSION__ __STRICT_ANSI__ __GNUC__ __OPTIMIZE__
    __OPTIMIZE_SIZE__ __FAST_MATH__ __PIC__ __PIE__ __EXCEPTIONS __SSE4_2__ __SSP_STRONG__ __CHAR_UNSIGNED__
    _REENTRANT _OPENMP NDEBUG"""

FACTS = r"""#if __has_include(<pick.h>)
#include <pick.h>
#endif
#define QUOTED(...) #__VA_ARGS__
#define VALUE(...) QUOTED(__VA_ARGS__)
#define FACTS(name) "@@" #name EACH_MACRO
#ifndef __ASSEMBLER__
#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *, ...);
int ping(int), twin(void), plug(void), nowhere(void);
#ifdef __cplusplus
}
#endif
enum small { only };
struct layout { char first; double second; char third; enum small fourth; };
#define REPORT(name, number) \
    char layout_##name[sizeof(struct layout)]; \
    __attribute__((constructor)) static void report(void) { printf("%s|%d\n", FACTS(name), (int)(number)); }
#endif
""".replace("EACH_MACRO", " ".join(f'"|{macro}=" VALUE({macro})' for macro in MACROS.split()))

# Each of these also gets the facts header in front.
SOURCES = {
    "main.c": "REPORT(main_c, 0)\nint main(int count, char **words) { return words[count - 1][0] == '!' ? 7 : 0; }",
    "main.cpp": "REPORT(main_cpp, 0)\nint main(int count, char **words) { return words[count - 1][0] == '!' ? 7 : 0; }",
    "plain.c": "REPORT(plain, sizeof('x'))",
    "sub/deep.cc": "REPORT(deep, sizeof('x'))",
    "heap.cpp": "int *volatile heap = new int(3);\nREPORT(heap, *heap)",
    "warns.cpp": "int undeclared(int unused) { int idle; return (int)1.5; }\nREPORT(warns, undeclared(0))",
    "maths.c": "#include <math.h>\nvolatile double angle = 1;\nREPORT(maths, 100 * sin(angle))",
    "system.c": "#include <dlfcn.h>\n#include <pthread.h>\n"
    'REPORT(system, !dlopen("absent.so", RTLD_NOW) + pthread_detach(pthread_self()))',
    "runtime.c": "#include <cuda_runtime_api.h>\n"
    "static int version(void) { int found = 0; cudaRuntimeGetVersion(&found); return found - CUDART_VERSION; }\n"
    "REPORT(runtime, version())",
    "version.cpp": "#include <library_types.h>\nREPORT(version, CUDA_C_32F)",
    "rally.c": "REPORT(rally, ping(1))",
    "twins.c": "REPORT(twins, twin())",
    "plugged.c": "REPORT(plugged, plug())",
    "undefined.c": "REPORT(undefined, nowhere())",
    "macros.S": '.section .rodata\n.globl assembled\nassembled: .ascii FACTS(macros), "\\0"\n'
    '.section .note.GNU-stack,"",@progbits',
    "kernel.cu": "__device__ char seen[] = FACTS(device);\n"
    "__global__ void kernel(layout *out) { out->third = seen[out->first]; }\n"
    "int undeclared_in_cuda(int unused) { return 1; }\nREPORT(kernel, 0)",
    "caller.cu": "__device__ int callee();\n__global__ void caller(int *out) { *out = callee(); }\nREPORT(caller, 0)",
    "callee.cu": "__device__ int callee() { return 5; }\nREPORT(callee, 0)",
    **{f"broken.{suffix}": "int broken = ;" for suffix in ("c", "cpp", "cu")},
}

OTHER_FILES = {
    "facts.h": FACTS,
    "bare.s": '.data\n.globl bare\nbare: .long 1\n.section .note.GNU-stack,"",@progbits',
    "exports.map": "{ global: layout_*; local: *; };",
    "out/.keep": "",
    "decoy/library_types.h": "#define CUDA_C_32F 99\n#undef PICKED\n#define PICKED decoy",
    **{f"{name}/pick.h": f"#define PICKED {name}" for name in ("one", "two", "three")},
    **{f"{name}.h": f"#ifndef FORCED\n#define FORCED {name}\n#endif" for name in ("early", "late")},
}

# libping and libpong need each other, and libfirst and libsecond define the same symbol.
ARCHIVES = {
    "ping": ["int pong(int); int ping(int n) { return pong(n) + 1; }", "int last(void) { return 40; }"],
    "pong": ["int last(void); int pong(int n) { return last() + n; }"],
    "first": ["int twin(void) { return 1; }"],
    "second": ["int twin(void) { return 2; }"],
    "plug": ["int plug(void) { return 10; }"],
}

HOST_OBJECTS = [name for name in SOURCES if name.endswith(".c") and name != "broken.c"] + ["heap.cpp"]


def object_of(source):
    return f"obj/{source.split('.')[0]}.o"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text + "\n")


def build(root, nvcc, gcc_suffix):
    def run(*words, text=None):
        subprocess.run(words, cwd=root, input=text, text=True, check=True)

    gcc = "gcc" + gcc_suffix
    write(root, OTHER_FILES)
    for name, text in SOURCES.items():
        write(root, {name: f'#include "{"../" * name.count("/")}facts.h"\n{text}'})
    for folder in ("obj", "lib", "compilers"):
        (root / folder).mkdir()
    for name in ("gcc", "g++"):
        (root / "compilers" / name).symlink_to(shutil.which(name + gcc_suffix))

    for source in HOST_OBJECTS:
        run(gcc, "-fPIC", f"-I{nvcc.parent.parent}/include", "-c", source, "-o", object_of(source))
    for phase, source in (("-c", "kernel.cu"), ("-dc", "caller.cu"), ("-dc", "callee.cu")):
        run(nvcc, "-ccbin", "g++" + gcc_suffix, "-Xcompiler", "-fPIC", phase, source, "-o", object_of(source))
    run("ar", "rc", "lib/libcallee.a", "obj/callee.o")
    for name, members in ARCHIVES.items():
        for number, text in enumerate(members):
            member = f"{name}{number}.o"
            run(gcc, "-fPIC", "-c", "-xc", "-", "-o", member, text=text)
            run("ar", "rc", f"lib/lib{name}.a", member)
            (root / member).unlink()
    for name, result in (("plug", "20"), ("needy", "nowhere()")):
        text = f"int nowhere(void); int plug(void) {{ return {result}; }}"
        run(gcc, "-fPIC", "-shared", "-xc", "-", "-o", f"lib/lib{name}.so", text=text)
