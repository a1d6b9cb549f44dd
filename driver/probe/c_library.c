#include "probe/c_library.h"

#include "probe/binary.h"
#include "probe/elf.h"

enum os os_of_library(const char *name, enum os target)
{
    /* QNX numbers its own libc.so, and has reached 6. */
    if (target == OS_QNX && equal(name, "libc.so.6"))
        return OS_OTHER;
    if (is_one_of(name, "libc.so.6 libm.so.6 libdl.so.2 librt.so.1 libpthread.so.0 ld-linux* ld64.so.*"))
        return OS_GLIBC;
    if (is_one_of(name, "ld-musl-* libc.musl-*"))
        return OS_MUSL;
    if (is_one_of(name, "linker linker64 libc++_shared.so libandroid.so"))
        return OS_ANDROID;
    return starts_with(name, "ldqnx") ? OS_QNX : OS_OTHER;
}

static enum os os_of_symbol(const char *name)
{
    if (is_one_of(name, "__errno_location __h_errno_location __assert_fail __ctype_b_loc __ctype_tolower_loc "
                        "__ctype_toupper_loc __isoc99_* __isoc23_* __libc_start_main __libc_single_threaded "
                        "__xstat* __fxstat* __lxstat* gnu_get_libc_version dlmopen"))
        return OS_GLIBC;
    return is_one_of(name, "__errno __assert2 __libc_init __android_log_* _ZNSt6__ndk1* _ZNKSt6__ndk1*")
               ? OS_ANDROID
               : OS_OTHER;
}

static void note_symbol(const struct symbol *symbol, void *state)
{
    struct libc_sign *sign = state;
    if (sign->symbol || symbol->is_defined || symbol->is_weak)
        return;
    sign->os = os_of_symbol(symbol->name);
    sign->symbol = sign->os == OS_OTHER ? NULL : format("%s", symbol->name);
}

struct libc_sign libc_sign_in(Elf *elf)
{
    struct libc_sign sign = {.os = OS_OTHER};
    elf_each_symbol(elf, note_symbol, &sign);
    return sign;
}

static bool find_linux_symbol(Elf *elf, const char *member, void *state)
{
    (void)member;
    struct libc_sign sign = libc_sign_in(elf);
    *(const char **)state = sign.os == OS_GLIBC ? sign.symbol : NULL;
    return sign.os != OS_GLIBC;
}

const char *linux_need(const char *path, enum os target)
{
    EACH_STRING (soname, binary_read(path)->needed)
        if (platform_is_linux((struct platform){.os = os_of_library(soname, target)}))
            return soname;
    const char *symbol = NULL;
    elf_visit(path, find_linux_symbol, &symbol);
    return symbol;
}
