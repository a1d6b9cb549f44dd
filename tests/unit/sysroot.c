#include "check/check.h"

#include "probe/sysroot.h"

static const char *const links[][2] = {
    {"root/lib", "usr/lib"},
    {"root/usr/lib/libm.so", "/lib/libm.so.6"},
    {"root/usr/local/cuda", "/etc/alternatives/cuda"},
    {"root/etc/alternatives/cuda", "../../opt/cuda-12"},
    {"root/upward", "../../../usr"},
    {"root/loop", "/loop"},
};

static const char *resolved(const char *path)
{
    return sysroot_resolve("root", path);
}

static const struct row rows[] = {
    {"/", "root"},
    {"usr//./absent/", "root/usr/absent"},
    {"/lib/libm.so", "root/usr/lib/libm.so.6"},
    {"/usr/local/cuda/lib64", "root/opt/cuda-12/lib64"},
    {"/lib/../include", "root/usr/include"},
    {"/../../etc", "root/etc"},
    {"/upward/lib", "root/usr/lib"},
    {"/loop", "root/loop"},
};

void run_checks(void)
{
    for (size_t i = 0; i < COUNT(links); i++)
        CHECK(write_link(links[i][0], links[i][1]));
    CHECK_ROWS(resolved, rows);
}
