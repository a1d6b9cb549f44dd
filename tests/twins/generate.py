"""generate.py SEED DIR: writes C, C++, Fortran and CUDA sources, and a build.sh that compiles them with random flags."""

import random
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
folder = Path(sys.argv[2])
TYPES = ["char", "unsigned char", "short", "int", "unsigned", "long", "float", "double"]
FLAGS = ["-g", "-fPIC", "-ffast-math", "-funroll-loops", "-mcpu=native", "-march=armv8.2-a+fp16", "-fopenmp",
         "-fomit-frame-pointer", "-ffunction-sections", "-D_FORTIFY_SOURCE=2", "-fstack-protector-strong"]  # fmt: skip


def expression(names, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice([*names, str(rng.randint(1, 300))])
    return f"({expression(names, depth - 1)} {rng.choice('+-*')} {expression(names, depth - 1)})"


def c_function(number, extra_types=()):
    kind, other = rng.choice([*TYPES, *extra_types]), rng.choice(TYPES)
    value = expression(["a[i]", "b", "sum", "i"])
    body = rng.choice([f"sum += {value};", f"if ({value} > b) a[i] = sum; else sum++;", f"table[i % 7] = {value}; sum -= table[n % 7];"])
    return f"{kind} f{number}({kind} *a, {other} b, int n) {{ {kind} sum = 0, table[{rng.choice([7, 90])}] = {{0}}; for (int i = 0; i < n; i++) {{ {body} }} return sum + sqrt((double)b); }}\n"


def c_source():
    functions = "".join(c_function(number, ["long double"]) for number in range(12))
    return f'#include <assert.h>\n#include <math.h>\n#include <stdio.h>\n{functions}void say(int n) {{ assert(n); printf("%d\\n", n); }}\n'


def cxx_source():
    kind = rng.choice(TYPES)
    return f"""#include <cmath>\n#include <stdexcept>\n{c_function(0)}
template <class T> struct Box {{ T held; virtual T get(T b) {{ if (!b) throw std::range_error("none"); return {expression(["held", "b"])}; }} virtual ~Box() {{}} }};
{kind} use({kind} b) {{ try {{ Box<{kind}> box; box.held = b; return [&] {{ return box.get(b); }}(); }} catch (const std::exception &) {{ return 0; }} }}
"""


def fortran_source():
    return f"""subroutine s(a, b, n)\n integer :: n, i\n real({rng.choice([4, 8])}) :: a(n), b
 do i = 1, n\n  a(i) = exp(b) + {expression(["a(i)", "b", "i"], 2)}\n end do\n print *, maxval(a)\nend subroutine\n"""


def cuda_source():
    kernels = (f"__device__ {c_function(n)}__global__ void k{n}(void *a, int n) {{ call(f{n}, a, n); }}\n" for n in range(6))
    call = "template <class T, class U> __device__ void call(T (*f)(T *, U, int), void *a, int n) { ((T *)a)[threadIdx.x] = f((T *)a, n, n); }\n"
    return f"{call}{''.join(kernels)}int main(int n, char **words) {{ k0<<<n, 32>>>(words, n); return cudaDeviceSynchronize(); }}\n"


folder.mkdir()
lines = ["set -e"]
sources = [("gcc", "c", c_source)] * 4 + [("g++", "cpp", cxx_source)] * 2 + [("gfortran", "f90", fortran_source)] * 2
for number, (compiler, suffix, source) in enumerate(sources):
    (folder / f"s{number}.{suffix}").write_text(source())
    flags = [flag for flag in rng.sample(FLAGS, 2) if not (suffix == "f90" and flag.startswith("-D"))]
    flags += [f"-O{rng.choice('123s')}", "-fPIC", "-w"]
    lines.append(f"{compiler} {' '.join(flags)} -shared s{number}.{suffix} -lm -o s{number}.so")
(folder / "k.cu").write_text(cuda_source())
lines.append("nvcc -w -O2 -arch=sm_87 k.cu -o k")
(folder / "build.sh").write_text("\n".join(lines) + "\n")
