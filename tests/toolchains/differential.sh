# shellcheck shell=bash
# Generated commands give the same results under nvcc and under nvcc-cross.

# compare_with_nvcc TOOLKIT OPTION...
compare_with_nvcc() {
    python3 -B "$TESTS/differential/compare.py" --nvcc "$1/bin/nvcc" --ours "$X" --jobs 1 "${@:2}"
}

test_cuda_13_seed_2() {
    compare_with_nvcc "$C13" --seed 2 --count 70
}

test_cuda_13_seed_3() {
    compare_with_nvcc "$C13" --seed 3 --count 70
}

test_cuda_13_seed_5() {
    compare_with_nvcc "$C13" --seed 5 --count 70
}

test_cuda_11_8() {
    compare_with_nvcc "$C118" --seed 4 --count 40 --gcc-version 11
}

test_clang_backend() {
    compare_with_nvcc "$C13" --clang --seed 2 --count 30
}
