/* nvcc never runs the destructor of a __shared__ variable, and clang insists that it be empty.
   cuda::barrier's is not, so clang reads a copy of its header in which the body is a function of its own. The
   step on the device's IR then has the destructor's callers call that. */
#include "backend/clang/lowering.h"
#include "backend/clang/names.h"
#include "base/files.h"
#include "base/paths.h"
#include "generate/tree.h"

void add_shared_barrier(struct clang_flags *flags)
{
    const char *include = flags->context->cuda.include;
    const char *header =
        first_file(paths_under(cccl_directory(include) ? cccl_directory(include) : include,
                               STRINGS("cuda/__barrier/barrier_block_scope.h", "cuda/std/__cuda/barrier.h",
                                       "cuda/std/detail/libcxx/include/__cuda/barrier.h")));
    const char *text = header && !strchr(header, ';') ? read_text(header, MEBIBYTE) : NULL;
    if (!after_marker(text, " ~barrier()"))
        return;
    text = replace_all(text, " ~barrier()",
                       " ~barrier() {} __attribute__((device, used)) void " BARRIER_DESTRUCTOR "()");
    APPEND(&flags->source, "-Xclang", "-remap-file", "-Xclang",
           format("%s;%s", header, file_cached("headers", "barrier.h", text)));
}
