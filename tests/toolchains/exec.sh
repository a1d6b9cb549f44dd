# shellcheck shell=bash disable=SC2016
# --cross-exec: builds that name their tools outright, or through variables, come out for the target.

in_target() {
    XDG_DATA_HOME=$WORK/data "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-exec "$@"
}

test_a_makefile_with_hard_coded_tools() {
    printf '%s\n' 'CC = gcc' 'app:' \
        $'\t$(CC_FOR_BUILD) plain.c -o generator && ./generator' \
        $'\tnvcc -ccbin g++ -Xcompiler -msse2 -c hello.cu' \
        $'\t$(CC) -c plugin.c && ar rc libplugin.a plugin.o' \
        $'\tg++ hello.o plugin.o -L$(CUDA_HOME)/lib64 -lcudart -o app && strip app && uname -m' >Makefile
    NVCC_APPEND_FLAGS=-O2 ok in_target make
    has out $'\naarch64'
    same "$(cpu app) $(gpus app)" 'AArch64 sm_90'
    has <(arm ./app) registered ran
}

test_a_cmake_tree_builds_later_by_itself_and_the_directory_is_reused() {
    ok in_target cmake -S "$TESTS/../examples/cmake" -B build
    local before
    before=$(stat -c %i "$WORK"/data/nvcc-cross/toolkits/*)
    try in_target sh -c 'exit 7' --cross-list
    exited 7
    same "$(stat -c %i "$WORK"/data/nvcc-cross/toolkits/*)" "$before"
    rm -r "$XDG_CACHE_HOME"
    ok cmake --build build
    same "$(cpu build/squares) $(gpus build/squares)" 'AArch64 sm_90'
}
