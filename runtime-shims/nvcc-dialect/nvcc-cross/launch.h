/* -Wdefault-stream-launch. clang turns <<<...>>> into a call of this function, and the wrapper has renamed
 * its own declaration. A stream that is left out is null, except to the check. */
#ifdef __NVCC_CROSS_DEFAULT_STREAM_LAUNCH
#undef __cudaPushCallConfiguration

extern char __nvcc_cross_no_stream;
constexpr void *__nvcc_cross_default_stream()
{
    return __builtin_is_constant_evaluated() ? &__nvcc_cross_no_stream : nullptr;
}

extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                                void *__stream = __nvcc_cross_default_stream())
    __attribute__((diagnose_if(__stream == &__nvcc_cross_no_stream,
                               "explicit stream argument not provided in kernel launch",
                               __NVCC_CROSS_DEFAULT_STREAM_LAUNCH)));
#endif
