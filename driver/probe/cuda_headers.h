/* Whether a directory on the include path is CUDA's. */
#pragma once

/* The part of the path below a toolkit's folder of headers: "" for that folder, "/cccl" for one in it. Null
   for any other directory. The places where CUDA is installed count even if this machine has none. */
const char *below_cuda_headers(const char *directory);
