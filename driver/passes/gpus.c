/* Which GPUs a command compiles for, and how many at once. */
#include "passes/passes.h"
#include "probe/cache.h"

static const char *codes_text(const struct gpu_request *requests)
{
    struct gpu_list *codes = NULL;
    EACH (const struct gpu_request, request, requests)
        gpu_list_add(&codes, request->code);
    return gpu_list_text(codes);
}

/* A C or C++ source alone loses nothing with an architecture. */
static bool has_device_code(const struct invocation *invocation)
{
    return intent_links(invocation) || intent_inputs(invocation) & (ROLE_CUDA | ROLE_GPU_CODE);
}

/* PTX for an older GPU stays if the board's own code is compiled by way of it. */
static bool is_for_board(const struct gpu_request *request, const struct gpu_request *all, int board)
{
    EACH (const struct gpu_request, other, all)
        if (other->code.number == board && (other == request || gpu_equal(other->source, request->code)))
            return true;
    return false;
}

/* The virtual architecture that the command would have the board's code compiled by way of; else null. */
static const struct gpu *source_for_board(const struct gpu_request *requests, int board)
{
    const struct gpu *best = NULL;
    EACH (const struct gpu_request, request, requests) {
        bool is_family = request->source.suffix == 'f' && gpu_runs_on(request->source, board);
        if ((request->code.number == board || is_family) && (!best || request->source.suffix))
            best = &request->source;
    }
    return best;
}

static bool has_machine_code(const struct gpu_request *requests, bool will_link)
{
    EACH (const struct gpu_request, request, requests)
        if (request->code.form == GPU_SASS || (request->code.form == GPU_LTO && will_link))
            return true;
    return false;
}

/* A source for an older GPU also compiles for a newer one, unless the architecture has a suffix. */
static bool may_need_other_gpu(const struct gpu_request *requests, int board)
{
    EACH (const struct gpu_request, request, requests)
        if (request->source.number <= board && !request->source.suffix)
            return false;
    return requests && !source_for_board(requests, board);
}

static void keep_board(const struct context *context, struct invocation *invocation,
                       const struct gpu_request *given)
{
    const struct target *target = context->target;
    int board = target->gpu.number;
    if (may_need_other_gpu(given, board) && intent_inputs(invocation) & (ROLE_CUDA | ROLE_GPU_CODE)) {
        const char *allow = format("--cross-allow=%s", check_name(CHECK_GPU_CODE));
        if (check_is_allowed(context->settings.allow, CHECK_GPU_CODE)) {
            invocation_note(invocation, "GPU code stays %s, although %s has an %s GPU: %s", codes_text(given),
                            target->name, gpu_name(target->gpu), allow);
            return;
        }
        strings_add(
            &invocation->advice,
            format("if this source is only for %s, and the program chooses it at run time, build with %s",
                   codes_text(given), allow));
    }

    struct gpu_request *kept = NULL;
    struct gpu_request *left = NULL;
    EACH (const struct gpu_request, request, given)
        gpu_request_add(is_for_board(request, given, board) ? &kept : &left, request->source, request->code);

    enum phase phase = invocation->phase;
    bool is_complete = phase <= PHASE_PTX ? kept != NULL : has_machine_code(kept, phase == PHASE_COMPILE);
    const struct gpu *source = source_for_board(given, board);
    if (is_complete && !left)
        return;
    if (!is_complete && source)
        gpu_request_add(&kept, *source, (struct gpu){GPU_SASS, board, source->suffix == 'a' ? 'a' : 0});
    else if (!is_complete)
        gpu_request_add_shorthand(&kept, target->gpu);

    if (left && !source && has_device_code(invocation))
        invocation_warn(invocation, "building for %s, the GPU of %s, in place of %s", gpu_name(target->gpu),
                        target->name, codes_text(left));
    else
        invocation_note(invocation, "GPU code is %s: %s has an %s GPU%s", codes_text(kept), target->name,
                        gpu_name(target->gpu), left ? format(", so %s is left out", codes_text(left)) : "");
    gpu_requests_store(invocation, kept);
}

static bool is_retired(const struct toolkit *toolkit, int number)
{
    return !gpu_list_has(toolkit->gpus, number) && number < toolkit->gpus->gpu.number;
}

static void follow_renaming(const struct toolkit *toolkit, struct invocation *invocation,
                            const struct gpu_request *given)
{
    struct gpu_request *renamed = NULL;
    const char *change = NULL;
    EACH (const struct gpu_request, request, given) {
        struct gpu code = toolkit_name_for_gpu(toolkit, request->code);
        struct gpu source = toolkit_name_for_gpu(toolkit, request->source);
        if (code.number != request->code.number) {
            change = format("sm_%d becomes sm_%d", request->code.number, code.number);
            /* Under its other number, the GPU is of another family. */
            source.number = source.suffix ? code.number : source.number;
        }
        /* A later GPU may come before the new number. */
        gpu_request_add(&renamed, source.number > code.number ? request->source : source, code);
    }
    if (!change)
        return;
    invocation_note(invocation, "%s, the name of that GPU in CUDA %s", change,
                    version_text(toolkit->version));
    gpu_requests_store(invocation, renamed);
}

static void keep_supported(const struct toolkit *toolkit, struct invocation *invocation,
                           const struct gpu_request *given)
{
    struct gpu_request *kept = NULL;
    struct gpu_request *left = NULL;
    bool is_raised = false;
    EACH (const struct gpu_request, request, given) {
        bool is_gone = is_retired(toolkit, request->code.number);
        if (!is_gone && !gpu_list_has(toolkit->gpus, request->code.number))
            fail("CUDA %s has no %s, only %s"
                 "\n  fix: remove it, or name a newer toolkit with --cross-cuda",
                 version_text(toolkit->version), gpu_name(request->code), gpu_list_text(toolkit->gpus));
        bool needs_raising = !is_gone && !gpu_list_has(toolkit->gpus, request->source.number) &&
                             request->source.number < request->code.number;
        gpu_request_add(is_gone ? &left : &kept, needs_raising ? request->code : request->source,
                        request->code);
        if (needs_raising)
            gpu_request_add(&left, request->source, request->source);
        is_raised |= needs_raising;
    }
    if (!left)
        return;
    if (!kept)
        fail("CUDA %s no longer has %s, only %s"
             "\n  fix: name one of those, or an older toolkit with --cross-cuda",
             version_text(toolkit->version), codes_text(left), gpu_list_text(toolkit->gpus));
    (has_device_code(invocation) ? invocation_warn : invocation_note)(
        invocation, "dropping %s, which CUDA %s no longer has%s", codes_text(left),
        version_text(toolkit->version), is_raised ? "; newer GPUs use their own virtual architecture" : "");
    gpu_requests_store(invocation, kept);
}

/* A board gets code for its GPU alone. Other targets lose what the toolkit no longer has. */
void rewrite_gpus(const struct context *context, struct invocation *invocation)
{
    const struct target *target = context->target;
    const char *arch = invocation_value(invocation, OPT_ARCH);
    if (target->gpu.number && is_one_of(arch, "native all all-major")) {
        invocation_note(invocation, "-arch=%s means %s, the GPU of %s", arch, gpu_name(target->gpu),
                        target->name);
        invocation_set(invocation, OPT_ARCH, gpu_name(target->gpu));
    } else if (equal(arch, "native") && context->is_cross) {
        fail("-arch=native means this machine's GPU, which says nothing about %s"
             "\n  fix: name the target's, as in -arch=sm_87, or a board with --cross-target",
             target->name);
    }
    follow_renaming(context->toolkit, invocation, requested_gpus(context, invocation));
    if (target->gpu.number)
        keep_board(context, invocation, requested_gpus(context, invocation));
    if (context->toolkit->gpus)
        keep_supported(context->toolkit, invocation, requested_gpus(context, invocation));
}

/* Null if it does not say. */
static struct gpu_list *gpus_of_clang(const struct compiler *clang)
{
    struct strings argv = STRINGS(clang->path, "--target=nvptx64", "--print-supported-cpus");
    struct gpu_list *gpus = NULL;
    struct gpu gpu;
    EACH_STRING (word, strings_split(probe_run(argv, "", NULL).text, BLANKS))
        if (gpu_parse(word, &gpu))
            gpu_list_add(&gpus, gpu);
    return gpus;
}

/* The newest virtual architecture, up to `wanted`, that both tools have; else `wanted`. */
static struct gpu nearest(struct gpu wanted, const struct gpu_list *known, const struct toolkit *toolkit)
{
    if (gpu_list_has(known, wanted.number))
        return wanted;
    struct gpu best = {GPU_PTX, 0, 0};
    EACH (const struct gpu_list, each, toolkit->gpus)
        if (each->gpu.number < wanted.number && each->gpu.number > best.number &&
            gpu_list_has(known, each->gpu.number))
            best.number = each->gpu.number;
    return best.number ? best : wanted;
}

/* A toolkit can have GPUs that are newer than clang. ptxas makes their code from the PTX of an older one. */
void rewrite_clang_gpus(const struct context *context, struct invocation *invocation)
{
    const struct gpu_request *given = requested_gpus(context, invocation);
    const struct gpu_list *known = given ? gpus_of_clang(context->compiler) : NULL;
    struct gpu_request *requests = NULL;
    struct strings changes = {0};
    EACH (const struct gpu_request, request, given) {
        struct gpu source = nearest(request->source, known, context->toolkit);
        bool is_changed = source.number != request->source.number;
        if (is_changed && request->source.suffix)
            fail("%s has no %s, and no older GPU has its features"
                 "\n  fix: use a newer clang, or --cross-backend=nvcc",
                 compiler_text(context->compiler), gpu_name(request->source));
        if (is_changed)
            strings_add_once(&changes,
                             format("%s in place of %s", gpu_name(source), gpu_name(request->source)));
        gpu_request_add(&requests, source,
                        is_changed && request->code.form == GPU_PTX ? source : request->code);
    }
    if (!changes.count)
        return;
    (intent_inputs(invocation) & ROLE_CUDA ? invocation_warn : invocation_note)(
        invocation,
        "compiling by way of %s, which this clang does not support"
        "\n  note: __CUDA_ARCH__ is the older one's",
        strings_join(changes, " and "));
    gpu_requests_store(invocation, requests);
}

/* Before 4.4, make names its pipe in MAKEFLAGS even where it has closed it, and nvcc would then fail. */
static bool has_jobserver(void)
{
    const char *address = NULL;
    for (const char *rest = environment("MAKEFLAGS");
         rest && (rest = after_marker(rest, "--jobserver-auth="));)
        address = slice(rest, strcspn(rest, " "));
    if (!address)
        return false;
    struct stat reader;
    struct stat writer;
    if (starts_with(address, "fifo:"))
        return stat(after_marker(address, ":"), &reader) == 0 && S_ISFIFO(reader.st_mode);
    return made_of(address, DIGITS ",") && fstat(leading_number(address), &reader) == 0 &&
           fstat(leading_number(after_marker(address, ",")), &writer) == 0 && S_ISFIFO(reader.st_mode) &&
           reader.st_ino == writer.st_ino;
}

/* Compiles several architectures at once when make has job slots to spare. nvcc takes a slot for each
   further thread and gives it back, so it never runs more than make allows. */
void rewrite_threads(const struct context *context, struct invocation *invocation)
{
    if (!has_jobserver() || !toolkit_has_option(context->toolkit, "--jobserver") ||
        context->settings.launcher)
        return;
    /* With threads, the commands that nvcc prints change, and build systems read those. */
    if (invocation_has(invocation, OPT_THREADS, OPT_VERBOSE, OPT_DRYRUN))
        return;
    int threads = 0;
    EACH (const struct gpu_request, request, requested_gpus(context, invocation))
        threads += request->code.form == GPU_SASS;
    if (threads < 2)
        return;
    invocation_note(invocation, "-t%d --jobserver: make has job slots to share among the architectures",
                    threads);
    invocation_add(invocation, OPT_THREADS, format("%d", threads));
    invocation_set(invocation, OPT_JOBSERVER, NULL);
}
