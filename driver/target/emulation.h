/* What it takes to stand in for a board here: its CPU, and which of its packages have twins. The data is in
   rules/emulation/, and docs/rules.md has the keys. */
#pragma once

#include "target/target.h"

struct cpu_model {
    const char *name; /* as in a target's `mcpu` */
    const char *implementer;
    const char *part;
    struct strings features; /* as /proc/cpuinfo lists them */
    struct strings qemu;     /* values for its -cpu, best first */
};

/* Null if none of the target's names for its CPU has one. */
const struct cpu_model *cpu_model_of(const struct target *target);

struct twin_rule {
    struct strings packages; /* patterns */
    const char *kind;        /* plain, gcc or binutils */
    struct strings only;     /* these two are patterns for the names of programs */
    struct strings except;
    struct strings unless; /* patterns for arguments with which the original runs */
    struct strings environment;
    struct twin_rule *next;
};

/* Fails, with file and line, on a record that is wrong. */
struct twin_rule *twin_rule_read(const struct record *record);
/* The first for that package, of the user's and then the shipped ones; or null. */
const struct twin_rule *twin_rule_for(const struct twin_rule *own, const char *package,
                                      const struct target *target);
/* The package for this machine that has the twins of that one's programs. */
const char *twin_package_name(const struct twin_rule *rule, const char *package, const struct target *target);
