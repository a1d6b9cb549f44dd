# shellcheck shell=bash
# A command that nvcc gets right keeps its sub-commands, its output and its exit status.

# The files that the corpus names. The arguments go to nvcc.
make_corpus_files() {
    local name
    mkdir inc ./-inc out sub libs compilers
    ln -s "$CUDA_HOME" cuda
    ln -s "$(command -v gcc-11)" compilers/gcc
    ln -s "$(command -v g++-11)" compilers/g++
    script wrapper 'exec g++-11 "$@"'
    touch inc/config.h empty.optf start.s start.S plain.i host.ii kernel.cup
    for name in host.cpp host.cc host.cxx @odd.cpp; do
        echo 'int host() { return 1; }' >"$name"
    done
    for name in sub/kernel.cu 'two words.cu' größe.cu CMakeCUDACompilerId.cu; do
        cp hello.cu "$name"
    done
    "$CUDA_HOME/bin/nvcc" "$@" -c hello.cu -o whole.o
    "$CUDA_HOME/bin/nvcc" "$@" -dc lib.cu -o relocatable.o -keep -keep-dir out
    cp out/lib.ptx kernel.ptx
    g++ -c host.cpp
    cp host.o host.obj
    ar rc libs/libhost.a host.o
    cp libs/libhost.a host.lib
    ar rc libs/librelocatable.a relocatable.o
    gcc -shared -fPIC host.cpp -o libs/libplugin.so

    echo '-fPIC -Wall' >host.rsp
    printf '%s\n' '-Iinc	-DFROM_FILE' '-I"sub"' >plain.optf
    printf '%s\r\n' -DONE '-D TWO' >crlf.optf
    printf '%s\n' '-DA="x y" "-DB=x y" -DC=x\ y -DD=\\\"x\\\"' >quoted.optf
    printf '%s\n' '-DA="x,y" -DB=x\\,y -I "inc,out" -Xcompiler="-fPIC,-Wall"' >commas.optf
    echo '-DOUTER -optf plain.optf' >sub/nested.optf
    echo '-c hello.cu -O2 -o out/hello.o' >whole-command.optf
    echo 'relocatable.o "whole.o"' >objects.optf
}

compare_dryruns() {
    python3 "$TESTS/drop-in/compare_dryruns.py" "$1" "$TESTS/drop-in/$2" "${@:3}"
}

test_corpus_on_cuda_13() {
    make_corpus_files
    compare_dryruns same corpus.txt
    compare_dryruns repaired repairs.txt
}

test_corpus_on_cuda_11_8() {
    export CUDA_HOME=$C118
    make_corpus_files -ccbin g++-11
    compare_dryruns same corpus.txt -ccbin g++-11
}

test_corpus_on_cuda_12_6() {
    export CUDA_HOME=$C126
    make_corpus_files
    compare_dryruns same corpus.txt
}

# use_wheels DIR: with the links that -lcudart and -dlto need, as without them we would repair those commands.
use_wheels() {
    export CUDA_HOME=$PWD/wheels
    cp -rs "$1" "$CUDA_HOME"
    ln -s libcudart.so.13 "$CUDA_HOME/lib/libcudart.so"
    mkdir "$CUDA_HOME/nvvm/lib64"
    ln -s ../../lib/libnvvm.so.4 "$CUDA_HOME/nvvm/lib64/libnvvm.so"
}

test_corpus_on_cuda_13_2() {
    use_wheels "$C132"
    make_corpus_files
    compare_dryruns same corpus.txt
}

test_corpus_on_cuda_13_5() {
    use_wheels "$C135"
    make_corpus_files
    compare_dryruns same corpus.txt
}

# outcome PROGRAM ARGUMENT...: its exit status, standard output and standard error.
outcome() {
    local status=0
    "$@" >stdout 2>stderr || status=$?
    echo "exit status $status"
    sed -E 's,(nvcc-cross-\w+/)?tmpxft_[0-9a-f]{8},tmpxft,g' stdout <(echo 'standard error:') stderr
}

# like_nvcc STATUS ARGUMENT...
like_nvcc() {
    outcome "$C13/bin/nvcc" "${@:2}" >theirs
    outcome "$X" "${@:2}" >ours
    diff theirs ours >out || complain "differs from nvcc: ${*:2}" "$(head -n 20 out)"
    same "$(head -n 1 ours)" "exit status $1"
}

test_questions_get_nvccs_answers() {
    local question
    for question in --version -V --help -h --list-gpu-arch -arch-ls --list-gpu-code -code-ls; do
        like_nvcc 0 "$question"
    done
    like_nvcc 0 --list-gpu-arch --list-gpu-code
    like_nvcc 0 -bogus --version
    like_nvcc 0 -ccbin g++ -m64 --version
    like_nvcc 0 --version -c hello.cu
}

test_cmakes_first_probe_prints_the_profile() {
    like_nvcc 1 -v __cmake_determine_cuda
    has ours '#$ TOP=' '#$ NVVMIR_LIBRARY_DIR='
}

test_output_is_nvccs() {
    like_nvcc 0 -E hello.cu
    like_nvcc 0 -M hello.cu
    like_nvcc 0 -MM hello.cu lib.cu
    like_nvcc 0 -ptx lib.cu -o /dev/stdout
    like_nvcc 0 -v -c lib.cu
    like_nvcc 0 -v -arch=sm_80 -c plain.c
}

test_object_is_nvccs() {
    "$C13/bin/nvcc" -objtemp -dc lib.cu
    mv lib.o theirs.o
    "$X" -objtemp -dc lib.cu
    cmp lib.o theirs.o
}

test_exit_status_is_nvccs() {
    echo '__global__ void broken() { int = 1; }' >syntax.cu
    like_nvcc 2 -c syntax.cu
    echo '__global__ void broken() { asm("bogus;"); }' >assembly.cu
    like_nvcc 255 -cubin assembly.cu
    "$C13/bin/nvcc" -c lib.cu
    like_nvcc 1 lib.o
    echo 'int main() { return 7; }' >seven.c
    like_nvcc 7 -run seven.c
}

test_one_step_is_an_exec() {
    # nvcc names its temporary files after its process id.
    "$X" --dryrun -c hello.cu 2>out &
    wait $!
    has out "$(printf 'tmpxft_%08x' $!)"
}

test_one_host_step_is_an_exec() {
    # shellcheck disable=SC2016
    script noting-gcc 'echo $$ >pid' 'exec gcc "$@"'
    "$X" -ccbin ./noting-gcc -dumpmachine &
    wait $!
    same "$(cat pid)" $!
}
