#include "check/check.h"

#include "binary/gpu_code.h"

#include <stdlib.h>
#include <string.h>

/* Little-endian fields in hexadecimal. An image takes 0x38 bytes, of which the last 8 are its content. */
#define CONTAINER(size) "50ed55ba 0100 1000 " size "00000000000000 "
#define SIZED_IMAGE(kind, header_size, content_size, arch, flags)                                            \
    kind "00 0101 " header_size "000000 " content_size " 000000000000000000000000 " arch                     \
         "000000 0000000000000000 0000" flags "0000000000 cccccccccccccccc "
#define IMAGE(kind, arch, flags) SIZED_IMAGE(kind, "30", "0800000000000000", arch, flags)
#define SM_87 IMAGE("02", "57", "00")
/* A concatenated entry with two members, of which the first has 8 bytes after its header. It takes 0xe0
   bytes. */
#define LONG_IMAGE(kind, start, size, arch)                                                                  \
    kind " 0101 " start "000000 " size "00000000000000 000000000000000000000000 " arch                       \
         "000000 0000000000000000 0000000000000000 0000000000000000 0000000000000000 "
#define CONCATENATED(count, second_start)                                                                    \
    LONG_IMAGE("0001", "d0", "10", "00")                                                                     \
    count "000000 88000000 " LONG_IMAGE("0200", "00", "08", "64") "2d2d636f6d70696c " LONG_IMAGE(            \
        "0100", second_start, "08", "6e") "cccccccccccccccc cccccccccccccccc "

static const char *images(const char *hexadecimal)
{
    const char *digits = replace_all(hexadecimal, " ", "");
    size_t size = strlen(digits) / 2;
    unsigned char *bytes = allocate(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)strtoul(slice(digits + 2 * i, 2), NULL, 16);
    struct gpu_list *gpus = NULL;
    struct fatbin *fatbins = NULL;
    bool is_whole = fatbins_read((struct extent){.bytes = (const char *)bytes, .size = size}, NULL, &fatbins);
    EACH (const struct fatbin, fatbin, fatbins)
        fatbin_possible_gpus(fatbin, &gpus);
    return is_whole ? gpu_list_text(gpus) : "cut short";
}

static const struct row rows[] = {
    {"", "no GPU code"},
    {CONTAINER("00"), "no GPU code"},
    {CONTAINER("a8") SM_87 IMAGE("01", "50", "00") IMAGE("08", "4b", "00"), "sm_87 compute_80 lto_75"},
    {CONTAINER("70") IMAGE("02", "5a", "10") IMAGE("02", "64", "20"), "sm_90a sm_100f"},
    {CONTAINER("38") SM_87 "000000" CONTAINER("70") SM_87 IMAGE("02", "48", "00") "00", "sm_87 sm_72"},
    {CONTAINER("a8") IMAGE("10", "50", "00") IMAGE("02", "00", "00") SM_87, "sm_87 unknown"},
    {CONTAINER("70") IMAGE("80", "5a", "00") SM_87, "sm_87"},
    {CONTAINER("e0") CONCATENATED("02", "08"), "sm_100 compute_110"},
    {CONTAINER("e0") CONCATENATED("03", "08"), "sm_100 compute_110 unknown"},
    {CONTAINER("e0") CONCATENATED("02", "09"), "sm_100 unknown"},
    {CONTAINER("e0") CONCATENATED("00", "08"), "unknown"},
    {CONTAINER("39") SM_87, "cut short"},
    {CONTAINER("37") SM_87, "cut short"},
    {CONTAINER("08") SM_87, "cut short"},
    {"50ed55ba 0100 0000 0000000000000000", "cut short"},
    {"50ed55ba 0100 1000 f0ffffffffffffff", "cut short"},
    {CONTAINER("38") SIZED_IMAGE("02", "00", "0000000000000000", "57", "00"), "cut short"},
    {CONTAINER("38") SIZED_IMAGE("02", "30", "d0ffffffffffffff", "57", "00"), "cut short"},
};

void run_checks(void)
{
    CHECK_ROWS(images, rows);
}
