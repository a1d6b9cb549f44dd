#include "target/platform.h"

const struct cpu cpus[] = {
    {"x86_64", "x86_64 amd64", "__x86_64__", EM_X86_64, 64, "x86_64-linux-gnu", "x86_64", "X86_64",
     "qemu-x86_64", "amd64", "x86_64", "amd64", "x86_64", "/lib64/ld-linux-x86-64.so.2"},
    {"i686", "i386 i486 i586 i686", "__i386__", EM_386, 32, "i386-linux-gnu", "x86", "X86", "qemu-i386",
     "i386", "i686", "386", "x86", "/lib/ld-linux.so.2"},
    {"aarch64", "aarch64 arm64", "__AARCH64EL__", EM_AARCH64, 64, "aarch64-linux-gnu", "aarch64", "AARCH64",
     "qemu-aarch64", "arm64", "aarch64", "arm64", "armv8", "/lib/ld-linux-aarch64.so.1"},
    {"armv7l", "arm armv6* armv7* thumbv7*", "__ARMEL__", EM_ARM, 32, "arm-linux-gnueabihf", "arm", "ARMv7",
     "qemu-arm", "armhf", "armv7hl", "arm", "armv7hf", "/lib/ld-linux-armhf.so.3"},
    {"ppc64le", "powerpc64le ppc64le", "__powerpc64__", EM_PPC64, 64, "powerpc64le-linux-gnu", "ppc64",
     "PPC64LE", "qemu-ppc64le", "ppc64el", "ppc64le", "ppc64le", "ppc64le", "/lib64/ld64.so.2"},
    {"riscv64", "riscv64", "__riscv", EM_RISCV, 64, "riscv64-linux-gnu", "riscv64", "RISCV64", "qemu-riscv64",
     "riscv64", "riscv64", "riscv64", "riscv64", "/lib/ld-linux-riscv64-lp64d.so.1"},
    {0},
};

const struct cpu *cpu_of_elf(int machine, int bits)
{
    for (const struct cpu *cpu = cpus; cpu->name; cpu++)
        if (cpu->machine == machine && cpu->bits == bits)
            return cpu;
    return NULL;
}

static enum os os_of_triple(const char *triple)
{
    if (strstr(triple, "android"))
        return OS_ANDROID;
    if (strstr(triple, "qnx"))
        return OS_QNX;
    if (strstr(triple, "mingw") || strstr(triple, "windows") || strstr(triple, "cygwin"))
        return OS_WINDOWS;
    if (strstr(triple, "musl"))
        return OS_MUSL;
    return strstr(triple, "linux") ? OS_GLIBC : OS_OTHER;
}

bool platform_is_linux(struct platform platform)
{
    return platform.os == OS_GLIBC || platform.os == OS_MUSL;
}

struct platform platform_of_triple(const char *triple)
{
    struct platform platform = {.os = os_of_triple(triple)};
    const char *first = slice(triple, strcspn(triple, "-"));
    for (const struct cpu *cpu = cpus; cpu->name; cpu++)
        if (is_one_of(first, cpu->aliases))
            platform.cpu = cpu;
    platform.is_soft_float = platform_is_linux(platform) && ends_with(triple, "eabi");
    return platform;
}

int triple_api_level(const char *triple)
{
    const char *environment = triple ? strstr(triple, "android") : NULL;
    return environment ? leading_number(environment + strcspn(environment, DIGITS)) : 0;
}

bool triple_can_run_cuda(const char *triple)
{
    return triple && made_of(triple, ALPHANUMERIC "-_.+") && platform_of_triple(triple).cpu &&
           os_of_triple(triple) < OS_WINDOWS;
}

bool platform_equal(struct platform a, struct platform b)
{
    return a.cpu && a.cpu == b.cpu && a.os == b.os && a.is_soft_float == b.is_soft_float;
}

const char *platform_multiarch(struct platform platform)
{
    if (platform.os == OS_MUSL)
        return replace_all(platform.cpu->multiarch, "gnu", "musl");
    return platform.is_soft_float ? replace_all(platform.cpu->multiarch, "hf", "") : platform.cpu->multiarch;
}

const char *platform_text(struct platform platform)
{
    static const char *const systems[] = {
        [OS_GLIBC] = "Linux", [OS_MUSL] = "Linux with musl", [OS_ANDROID] = "Android",
        [OS_QNX] = "QNX",     [OS_WINDOWS] = "Windows",      [OS_OTHER] = "without Linux",
    };
    return format("%s %s%s", platform.cpu ? platform.cpu->name : "unknown CPU", systems[platform.os],
                  platform.is_soft_float ? ", soft float" : "");
}

bool is_entered(void)
{
    return triple_can_run_cuda(environment(ENTERED_VARIABLE));
}

const char *build_triple(void)
{
    return is_entered() ? environment(ENTERED_VARIABLE) : BUILD_TRIPLE;
}

struct platform build_platform(void)
{
    return platform_of_triple(build_triple());
}

const char *platform_debian_name(struct platform platform)
{
    return format("%s%s", platform.os == OS_MUSL ? "musl-linux-" : "",
                  platform.is_soft_float ? "armel" : platform.cpu->debian);
}

const char *platform_loader(struct platform platform)
{
    if (platform.os != OS_GLIBC)
        return NULL;
    return platform.is_soft_float ? "/lib/ld-linux.so.3" : platform.cpu->loader;
}
