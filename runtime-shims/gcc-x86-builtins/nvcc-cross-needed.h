#define __NVCC_CROSS_GCC (__GNUC__ * 100 + __GNUC_MINOR__)
#if (defined(__x86_64__) || defined(__i386__)) &&                                                            \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1208 &&                                              \
    (__NVCC_CROSS_GCC == 1105 || __NVCC_CROSS_GCC >= 1303 || (__GNUC__ == 12 && __GNUC_MINOR__ >= 4))
needed
#endif
