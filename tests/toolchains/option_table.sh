# shellcheck shell=bash
# driver/cmdline/options.def against the real toolkits, a newer one, and the clang backend.

option_table() {
    python3 "$TESTS/drop-in/option_table.py" "$1" "$C13/bin/nvcc" {"$TOOLCHAINS/conda-12","$C118","$C126","$C132","$C135"}/bin/nvcc
}

test_every_listed_option_has_its_row() {
    option_table help
}

test_every_hidden_row_is_real() {
    option_table hidden
}

test_clang_backend_loses_no_option() {
    option_table clang
}

# CUDA 13.0 behind an nvcc that lists more options, and prints its arguments when it is given hello.cu.
make_newer_toolkit() {
    mkdir -p newer/bin
    ln -s "$C13"/{include,lib64,nvvm,targets} newer/
    ln -s "$C13"/bin/* newer/bin/
    rm newer/bin/nvcc
    script newer/bin/nvcc 'case $* in' \
        '*hello.cu*) printf "<%s>" "$@" ;;' \
        "--help) '$C13/bin/nvcc' --help; cat '$TESTS/drop-in/newer-help.txt' ;;" \
        "*) exec '$C13/bin/nvcc' \"\$@\" ;;" \
        'esac'
    export CUDA_HOME=$PWD/newer
}

# passes_through ARGUMENT...: a flag must leave hello.cu an input, and a value must not become one.
passes_through() {
    ok "$X" --cross-target=jetson-thor -c "$@" hello.cu
    has out "$(printf '<%s>' -c "$@" hello.cu)" '<-ccbin>'
    lacks out 'nvcc-cross: '
    # Each input gets a compile of its own here.
    plan --cross-launcher=env -c "$@" hello.cu
    same "$(grep -c '^env .*/bin/nvcc' commands)" 1
    has commands "$* " hello.cu
}

test_newer_flags_pass_through() {
    local flag
    make_newer_toolkit
    for flag in --warp-drive -warp -fdevice-magic -link-later -tile-only -multi-die -Wnew-trouble -Obold -ghost; do
        passes_through "$flag"
    done
}

test_newer_values_pass_through() {
    local name
    make_newer_toolkit
    for name in --tile-size -tile -fdevice-plan -lto-level -memory-model -Xtileas -Dialect -wrapped -isa; do
        passes_through "$name" value.cu
        passes_through "$name=value.cu"
    done
    passes_through -Xtileas -O3,-g
    try "$X" -c hello.cu -tile
    refused -tile 'needs a value'
}

test_newer_options_are_unknown_to_an_older_toolkit() {
    try "$X" -c hello.cu --warp-drive
    refused "unknown option '--warp-drive'"
}

test_clang_backend_refuses_newer_options() {
    make_newer_toolkit
    try "$X" --cross-backend=clang -c hello.cu -tile 4
    refused --tile-size
}
