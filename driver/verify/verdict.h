/* Whether a file works on the target, with each cause and its fix. Links and --cross-check share it. */
#pragma once

#include "verify/process.h"

#define DRIVER_FIX "build it with the board's release of CUDA (--cross-cuda), or upgrade the board"
#define REAL_LIBRARY_FIX "ship the real library for the target, or leave it out if the board has that"

enum weight {
    REMARK,  /* it works, but there is something to know */
    DOUBT,   /* we cannot tell */
    PENDING, /* a cause that the build can still remove, by shipping a library */
    ALLOWED, /* a cause that --cross-allow has made a warning */
    CAUSE,   /* it cannot work */
};

struct finding {
    enum weight weight;
    const char *check; /* the name under which a cause can be allowed, or null */
    const char *text;
    struct strings instead; /* what each system has in place of what the text asks for */
    const char *fix;        /* or null */
    struct finding *prev, *next;
};

struct verdict {
    struct finding *findings; /* no cause is among them if there is a system that the file loads on */
    struct table *excluded;   /* the names of the systems that it does not load on */
};

struct entry;

/* What is known of a file besides its content. */
struct provenance {
    struct search *search;
    struct location at;        /* a wheel itself has only a space */
    struct strings imported;   /* the sonames of the import libraries that we linked it against */
    const struct entry *entry; /* in --cross-check; else null */
    bool is_unfinished;        /* the build may still put libraries beside it */
    bool is_linked_now;        /* by us, so that its own code was meant for this target */
    bool is_refused;           /* so the fixes will be read, and are worth a look at the recipes */
    int runtime;               /* the release of the CUDA runtime that we linked it with, if it calls that */
    struct table *origins;     /* the fingerprint of a fatbin, in hexadecimal -> its struct origin_of_code */
};

struct origin_of_code {
    const char *name; /* of the object */
    bool is_nvidias;
};

/* One file before one system, which is null if the target is held to none. */
struct inspection {
    const struct context *context;
    const struct system *system;
    const struct provenance *provenance;
    const struct object *object; /* with the other members of an archive behind it */
    struct finding *findings;
};

typedef void judge(struct inspection *inspection);
#define CODE_JUDGES judge_platform, judge_loading, judge_instructions, judge_gpu_code
judge CODE_JUDGES;

/* Asks the judges once for each of the context's systems. */
struct verdict verdict_of(const struct context *context, const struct object *object,
                          const struct provenance *provenance);
/* The same with other judges, up to a null one. */
struct verdict verdict_by(judge *const *judges, struct inspection inspection);

/* `instead` and `fix` may be null. */
void add_finding(struct inspection *inspection, enum weight weight, const char *text, const char *instead,
                 const char *fix);
/* The same for a cause that the user can allow. */
void add_refusal(struct inspection *inspection, enum check check, const char *text, const char *instead,
                 const char *fix);
/* The same for one that is pending, unless it is allowed. */
void add_pending(struct inspection *inspection, enum check check, const char *text, const char *instead,
                 const char *fix);

/* Whether its loader, libraries or symbols are those of another C library than the target's. */
bool is_for_other_libc(const struct inspection *inspection);
/* Such as "GLIBC_2.36 (for arc4random)". */
const char *version_need_text(const struct object *object, const struct version_need *need);
bool driver_takes(const struct system *system, int release);
/* Such as "the driver of JetPack 6.2 is for CUDA 12.6". */
const char *driver_text(const struct system *system);

bool verdict_has(struct verdict verdict, enum weight weight);
/* A line for each cause, then `notes`, then a line for each fix. */
struct strings verdict_causes(struct verdict verdict, struct strings notes);
/* What follows a refusal for these findings: a line that says how to override it, or "" if nothing can. */
const char *override_line(const struct finding *findings);
const char *finding_text(const struct finding *finding);
/* Such as "jetson-orin with JetPack 6.2". */
const char *target_and_system(const struct context *context);
/* Such as "JetPack 6.0, 6.2"; "" if none is left. */
const char *systems_text(const struct system *systems, struct table *excluded);

/* Why a file that this run has written cannot work, with each cause and fix. If it can, warns of what it
   needs and returns null. */
const char *verify_output(const struct context *context, const struct invocation *invocation,
                          const char *path);
