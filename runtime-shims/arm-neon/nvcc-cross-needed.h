#if defined(__aarch64__) || defined(__arm__)
needed
#endif
