"""Draws realistic native nvcc commands over the files of tree.py. A seed and an index always give the same one."""

import random
import shlex
from pathlib import PurePath

from tree import HOST_OBJECTS, object_of

HOST_SOURCES = [
    *("plain.c", "sub/deep.cc", "heap.cpp", "warns.cpp", "maths.c", "runtime.c", "version.cpp"),
    *("macros.S", "bare.s"),
]

# The share of compiles that have a CUDA source. One costs as much as twenty without.
CUDA_SHARE = 0.09


def choices(text):
    """Alternatives between bars, each in the shell's syntax."""
    return [shlex.split(each) for each in text.split("|")]


# A command takes several from a theme, so that they meet.
THEMES = [
    choices("""-O0 | -O2 | -O3 | --optimize 1 | -g | -lineinfo | -Xcompiler -O0 | -Xcompiler -O2 | -Xcompiler=-Os
        | -O2 -Xcompiler -O0 | -Xcompiler -g0 | -Xcompiler -O1,-g | -DNDEBUG | -use_fast_math"""),
    choices("""-DA | -DA=1 | -D A=2 | -UA | -DA=3,B=4 | --define-macro B=5 | -U B | -Xcompiler -DA=6 | -Xcompiler -UA
        | -DA=1 -Xcompiler -DA=2 | -Xcompiler -DB=7,-DA=8 | -Xcompiler '-DA=9 -UB'"""),
    choices(r"""'-DS="text"' | '-DS="two words"' | '-DS="K1,K2"' | '-DS=\"text\"' | '-DS=K1\,K2' | '-DS="a\\\\n"'
        | '-DS="a\\n"' | '-DS=a\b' | "-DS='c'" | '-DF(x)=(x+1)' | -DS= | -Xcompiler '-DS=\\\"host\\\"'"""),
    choices("""-Ione | -I two | -Ithree,one | --include-path=two | -isystem one | -isystem=three | -Xcompiler -Ithree
        | -Xcompiler -isystem,two | -Idecoy | -isystem decoy | -include early.h | --pre-include late.h
        | -include late.h,early.h"""),
    choices("""-std=c++14 | -std c++17 | --std=c++11 | -m64 | -default-stream per-thread | -expt-relaxed-constexpr
        | -extended-lambda | -w | -Wno-deprecated-gpu-targets"""),
    choices("""-Xcompiler -Wall | -Xcompiler -Wall,-Werror | -Xcompiler -Wextra,-Werror | -Xcompiler -Wno-error
        | -Xcompiler -Wmissing-declarations,-Werror | -Xcompiler -Wno-missing-declarations | -Xcompiler -Wno-unused
        | -Xcompiler -Werror=unused-parameter | -Xcompiler -Wno-unused-parameter | -Werror all-warnings
        | -Xcompiler -Wold-style-cast,-Werror,-Wno-old-style-cast | -Xcompiler -Wundef,-Wno-undef"""),
    choices("""-Xcompiler -fpack-struct=4 | -Xcompiler -fpack-struct=8 | -Xcompiler -fvisibility=hidden
        | -Xcompiler -fPIC | -Xcompiler -fno-exceptions | -Xcompiler -ffast-math | -Xcompiler -fopenmp
        | --compiler-options -pthread | -Xcompiler -fstack-protector-strong,-msse4.2"""),
]
# CUDA compiles are few, so they get more than their share of the host flags that reach generated code.
CUDA_HOST_FLAGS = choices("""-fpack-struct=8 | -Wmissing-declarations,-Werror | -Wall,-Werror
    | -Wmissing-declarations,-Werror,-Wno-missing-declarations""")
GCC_FLAGS = choices("""-fPIC | -Wall | -Wextra | -pthread | -march=x86-64-v2 | -ffast-math | -fno-fast-math | -fopenmp
    | -fvisibility=hidden | -Wno-unused | -fpack-struct=4 | -pipe | -ffunction-sections""")
ARCHITECTURES = choices("""-arch=sm_80 | -arch sm_86 | -arch=compute_75 | -arch=compute_80 -code=sm_86
    | -gencode arch=compute_80,code=sm_80 | '--generate-code=arch=compute_75,code=[compute_75,sm_75]'
    | -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=compute_90""")
LINK_FLAGS = choices("""-cudart shared | -cudart=static | --cudart none | -lcudart | -lm | -ldl -lpthread | -lstdc++
    | -Xlinker -rpath,/opt/one | -Xlinker '-rpath=$ORIGIN/lib' | -Xlinker -z,now | -Xlinker --gc-sections
    | -Xlinker --no-undefined | -Xlinker --no-as-needed | -Xlinker --defsym=alias=0 | -Xcompiler -rdynamic | -nodlink
    | -Xlinker --whole-archive,lib/libpong.a,lib/libping.a,--no-whole-archive""")
LIBRARY_FLAGS = choices("-Xlinker -soname,libmade.so.1 | -Xlinker --version-script=exports.map | -Xlinker -Bsymbolic")

# What a source can be linked with. Each word lands anywhere in the command, so also before its user.
LIBRARIES = {
    "rally.c": choices("-lping -lpong | lib/libping.a lib/libpong.a | -lping,pong | -lpong lib/libping.a | -lping"),
    "twins.c": choices("-lfirst -lsecond | lib/libfirst.a lib/libsecond.a | -lfirst lib/libsecond.a"),
    "plugged.c": choices("-lplug | lib/libplug.so | -l:libplug.a | -lplug lib/libplug.a | -lneedy"),
}
RELOCATABLE = choices("obj/callee.o | obj/caller.o obj/callee.o | obj/caller.o lib/libcallee.a | obj/caller.o -lcallee")


class Command:
    def __init__(self, seed, index, gcc_suffix):
        self.index = index
        self.environment = {}
        self.files = {}
        self._random = random.Random(f"{seed}/{index}")
        self._groups = []  # An option with its value, or an input.
        phases = {
            self._compile: 32,
            self._preprocess: 8,
            self._list_dependencies: 8,
            self._archive: 5,
            self._ptx: 1,
            self._device_link: 3,
            self._link_library: 10,
            self._link_program: 27,
            self._link_and_run: 4,
        }
        self._random.choices(list(phases), phases.values())[0]()
        self._add_compiler_flags()
        self._add_host_compiler(gcc_suffix)
        self._random.shuffle(self._groups)
        words = self._words(self._groups)
        self.calls_cuda = any(mark in word for word in words for mark in (".cu", "kernel", "calle", "runtime."))
        self.calls_cuda |= "cu" in words
        self._move_options_elsewhere()
        self.arguments = self._words(self._groups)

    def pasteable(self, program):
        steps = [f"printf '%s\\n' {shlex.quote(text)} >{name} &&" for name, text in self.files.items()]
        steps += [f"{name}={shlex.quote(value)}" for name, value in self.environment.items()]
        return " ".join([*steps, shlex.join([*map(str, program), *self.arguments])])

    @staticmethod
    def _words(groups):
        return [word for group in groups for word in group]

    def _chance(self, share):
        return self._random.random() < share

    def _one(self, pool):
        return self._random.choice(pool)

    def _some(self, pool, most):
        return self._random.sample(pool, self._random.randint(1, most))

    def _add(self, *words):
        self._groups.append(list(words))

    def _add_each(self, words):
        self._groups += [[word] for word in words]

    def _add_output(self, names, default):
        name = default
        if self._chance(0.75):
            name = self._one(names)
            self._add(self._one(["-o", "-o", "--output-file"]), name)
        self._maybe_older(name)

    def _maybe_older(self, name):
        if name and self._chance(0.5):
            self.files[name] = "an older output"

    def _add_sources(self, most, cuda_share=CUDA_SHARE):
        sources = self._some(HOST_SOURCES, most)
        if self._chance(cuda_share):
            sources[0] = "kernel.cu"
        elif self._chance(0.15) and all(source.endswith((".c", ".cc")) for source in sources):
            self._add("-x", "cu" if self._chance(cuda_share) else self._one(["c", "c++"]))
        if self._chance(0.14):
            sources.append(self._one(["broken.c", "broken.cpp", "broken.cu", "absent.c", "absent.cpp", "absent.cu"]))
        if self._chance(0.25):
            self._add(*self._one(ARCHITECTURES))
        self._add_each(sources)
        return sources

    def _add_dependency_options(self, may_name_file):
        if may_name_file and self._chance(0.5):
            self._add("-MF", "out/named.d")
            self._maybe_older("out/named.d")
        if self._chance(0.4):
            self._add("-MT", self._one(["target", "out/other.o"]))
        if self._chance(0.3):
            self._add("-MP")

    def _compile(self):
        self._add(*self._one(choices("-c | -c | -c | --compile | -dc | -rdc=true -c")))
        sources = self._add_sources(self._one([1, 1, 3]))
        if self._chance(0.15):
            self._add("-odir", "out")
        elif len(sources) == 1 or self._chance(0.1):
            self._add_output(["made.o", "out/made.cpp.o"], PurePath(sources[0]).stem + ".o")
        else:
            self._maybe_older(PurePath(self._one(sources)).stem + ".o")
        if self._chance(0.3):
            self._add(self._one(["-MD", "-MMD"]))
            self._add_dependency_options(len(sources) == 1)

    def _preprocess(self):
        self._add("-E")
        if len(self._add_sources(2, cuda_share=0.2)) == 1:
            self._add_output(["made.ii"], None)

    def _list_dependencies(self):
        self._add(self._one(["-M", "-MM"]))
        self._add_dependency_options(len(self._add_sources(2, cuda_share=0.2)) == 1)

    def _archive(self):
        self._add("-lib")
        if self._chance(0.5):
            self._add_sources(2)
        else:
            self._add_each(map(object_of, self._some([*HOST_OBJECTS, "kernel.cu", "callee.cu", "absent.c"], 3)))
        self._add_output(["libmade.a", "out/libmade.a"], "a.a")

    def _ptx(self):
        self._add("-ptx", "kernel.cu")
        self._add(*self._one(choices("-arch=sm_80 | -arch=compute_86 | -G | -rdc=true")))
        self._add_output(["out/made.ptx"], "kernel.ptx")

    def _device_link(self):
        self._add("-dlink", "-Llib")
        self._add(*self._one([*RELOCATABLE, ["obj/caller.o"], ["obj/plain.o"]]))
        if self._chance(0.35):
            self._add("obj/absent.o")
        self._add_output(["out/linked.o"], "a_dlink.o")

    def _add_link_inputs(self, sources):
        sources += self._some(["plain.c", "heap.cpp", "maths.c", "system.c", "runtime.c", *LIBRARIES, *LIBRARIES], 2)
        if self._chance(0.08):
            sources.append(self._one(["undefined.c", "undefined.c", "absent.c", "broken.cpp"]))
        source_share = self._one([0, 0, 0.5, 1])
        for source in dict.fromkeys(sources):
            prebuilt = source in [*HOST_OBJECTS, "absent.c"] and not self._chance(source_share)
            self._add(object_of(source) if prebuilt else source)
            if source in LIBRARIES:
                self._add_each(self._one(LIBRARIES[source]))
        if self._chance(0.12):
            self._add(*self._one(RELOCATABLE))
        elif self._chance(0.2):
            self._add(*self._one(ARCHITECTURES))
        if self._chance(0.2):
            self._add("kernel.cu" if self._chance(CUDA_SHARE) else "obj/kernel.o")
        if any(word.startswith("-l") for word in self._words(self._groups)):
            self._add(*self._one(choices("-Llib | -L lib | --library-path=out,lib")))
        if self._chance(0.5):
            self._groups += self._some(LINK_FLAGS, 2)

    def _link_library(self):
        self._add("-shared", "-Xcompiler", "-fPIC")
        self._add_link_inputs([])
        if self._chance(0.4):
            self._add(*self._one(LIBRARY_FLAGS))
        self._add_output(["libmade.so", "out/libmade.so"], "a.out")

    def _link_program(self):
        self._add_link_inputs([self._one(["main.c", "main.c", "main.cpp"])])
        self._add_output(["app", "out/app"], "a.out")

    def _link_and_run(self):
        self._link_program()
        self._add(*self._one(choices("-run | --run | -run -run-args one,two | -run -run-args !")))

    def _add_compiler_flags(self):
        for theme in self._random.sample(THEMES, self._one([0, 1, 1, 2, 3])):
            self._groups += self._some(theme, 3)
        if ["kernel.cu"] in self._groups and self._chance(0.5):
            self._add("-Xcompiler", *self._one(CUDA_HOST_FLAGS))
        if self._chance(0.15):
            self._groups += self._some(GCC_FLAGS, 3)
            if self._chance(0.9):
                self._add("-forward-unknown-to-host-compiler")
        if ["-ptx", "kernel.cu"] in self._groups:
            # nvcc packs only the host's structs. We pack the device's too, which shows in PTX.
            self._groups = [group for group in self._groups if "-fpack-struct" not in group[-1]]
        if self._chance(0.5 if ["version.cpp"] in self._groups else 0.12):
            variable = self._one(["CPATH", "CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"])
            self.environment[variable] = self._one(["two", "decoy", "three:decoy"])

    def _add_host_compiler(self, gcc_suffix):
        if gcc_suffix or self._chance(0.25):
            self._add("-ccbin", self._one([*["g++" + gcc_suffix] * 4, "gcc" + gcc_suffix, "compilers"]))

    def _take(self, most, wanted):
        taken = [group for group in self._groups if wanted(group)][:most]
        for group in taken:
            self._groups.remove(group)
        return self._words(taken)

    def _move_options_elsewhere(self):
        def is_plain_option(group):
            return group[0].startswith(("-D", "-U", "-I", "-O", "-i", "-X")) and not set("".join(group)) & set("\"' \\")

        for variable in ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"):
            if self._chance(0.1):
                words = self._take(2, is_plain_option) or self._one(choices("-DA=10 | -Ithree | -O1"))
                self.environment[variable] = " ".join(words)
        if self._chance(0.12):
            words = [word.replace("\\", "\\\\").replace('"', '\\"') for word in self._take(4, any)]
            self.files["options"] = self._one(" \n").join(f'"{word}"' if " " in word else word for word in words)
            option = [self._one(["-optf", "--options-file"]), "options"]
            self._groups.insert(self._random.randint(0, len(self._groups)), option)
