#include "check/check.h"

#include "cmdline/gcc_flags.h"

static const struct {
    unsigned traits;
    const char *words;
} families[] = {
    {0, "-bogus --verb -use-fast-math -u- a.c -"},
    {GCC_KNOWN, "-pthread -std=gnu11 --sysroot=/x -iquotedir -Werror=return-type -Wa,-mfoo -MQx"},
    {GCC_KNOWN | GCC_QUERY, "-dumpmachine -print-file-name=libc.a --help=warnings -###"},
    {GCC_KNOWN | GCC_TWO_WORDS, "--sysroot --param -iquote -MQ -target"},
    {GCC_KNOWN | GCC_TWO_WORDS | GCC_MORE_FILES, "-Xclang -mllvm -specs"},
    {GCC_KNOWN | GCC_TWO_WORDS | GCC_LINKS, "-T -u -z -Xlinker"},
    {GCC_KNOWN | GCC_LINKS, "-static-libgcc -rdynamic -fuse-ld=gold -Wl,-z,now -Tscript"},
    {GCC_KNOWN | GCC_LINKS | GCC_STATIC, "-static -static-pie"},
    {GCC_KNOWN | GCC_HOST_CODE, "-ffast-math -fsanitize=address"},
    {GCC_KNOWN | GCC_HOST_CODE | GCC_NOT_FOR_LAYOUTS, "-Os -Ofast"},
    {GCC_KNOWN | GCC_HOST_CODE | GCC_NOT_FOR_LAYOUTS | GCC_LTO, "-flto -flto=auto"},
    {GCC_KNOWN | GCC_HOST_CODE | GCC_MORE_FILES | GCC_BESIDE_OBJECT | GCC_COUNTS,
     "--coverage -fprofile-arcs"},
    {GCC_KNOWN | GCC_HOST_CODE | GCC_OPEN_ENDED | GCC_NOT_FOR_LAYOUTS, "-g3 -ggdb"},
    {GCC_KNOWN | GCC_HOST_CODE | GCC_OPEN_ENDED | GCC_FOR_CPU, "-march=native -mavx2"},
    {GCC_KNOWN | GCC_OPEN_ENDED, "-fPIC -Wall"},
    {GCC_KNOWN | GCC_OPEN_ENDED | GCC_LINKS, "-znow -umain"},
};

static const char *linker_flag(const char *word)
{
    return format("%s%s%s%s", linker_flag_name(word), linker_flag_takes_value(word) ? " value" : "",
                  linker_flag_is_positional(word) ? " positional" : "",
                  linker_flag_is_group(word) ? " group" : "");
}

static const struct row linker_rows[] = {
    {"-rpath", "rpath value"},          {"--rpath", "rpath value"},
    {"--rpath=/x", "rpath=/x"},         {"rpath", ""},
    {"--gc-sections", "gc-sections"},   {"--whole-archive", "whole-archive positional"},
    {"-Bstatic", "Bstatic positional"}, {"-b", "b value positional"},
    {"-(", "( positional group"},       {"--end-group", "end-group positional group"},
};

void run_checks(void)
{
    for (size_t i = 0; i < COUNT(families); i++) {
        struct strings words = strings_split(families[i].words, " ");
        EACH_STRING (word, words)
            check_text(word, format("%#x", gcc_flag_traits(word)), format("%#x", families[i].traits));
    }
    CHECK_ROWS(linker_flag, linker_rows);
}
