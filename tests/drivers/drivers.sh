#!/usr/bin/env bash
# Usage: drivers.sh BUILD_DIR [CHECK...]. `./dev test-drivers` installs what it needs and builds first.
# docs/limits.md says what each check shows.
set -euo pipefail
build_dir=$1
shift
work=$build_dir/tests/drivers
sources=$work/sources

# Runs the kernels' tests on the one driver that a file names.
run_kernel_tests() {
    local vendors=$work/$1-vendors
    mkdir -p "$vendors"
    cp "$2" "$vendors"
    OCL_ICD_VENDORS=$vendors/ ctest --test-dir "$build_dir" --parallel 2 --output-on-failure --timeout 600 \
        --tests-regex '^(compute|backprop)\.(Engines|Shapes)/' --exclude-regex '/Host'
}

check_intel_cpu() {
    local runtime=${LEHR_INTEL_RUNTIME:-$work/intel-runtime}
    if [[ ! -d $runtime ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Intel's runtime comes from conda-forge. Install micromamba, or set LEHR_INTEL_RUNTIME." >&2
            return 1
        fi
        micromamba create --yes --quiet --prefix "$runtime" --channel conda-forge intel-opencl-rt || return 1
    fi
    run_kernel_tests intel "$(find "$runtime/etc/OpenCL/vendors" -name 'intel*.icd' | head -1)"
}

check_rusticl() {
    # Mesa 22 offers llvmpipe for the second variable, and later versions for the first.
    RUSTICL_ENABLE=llvmpipe LP_CL=1 run_kernel_tests rusticl /etc/OpenCL/vendors/rusticl.icd
}

# Compiles each program with a command that takes the file last.
compile_each() {
    rm -rf "$sources"
    mkdir -p "$sources"
    "$build_dir/tests/bin/lehr-kernel-sources" "$sources" &&
        (cd "$sources" && printf '%s\n' ./*.cl | xargs -n 1 -P 2 "$@") &&
        echo "Compiled $(find "$sources" -name '*.cl' | wc -l) programs."
}

check_intel_gpu() {
    compile_each ocloc compile -q -device tgllp -options '-cl-std=CL1.2 -cl-mad-enable -cl-denorms-are-zero -w' -file
}

check_amd_gpu() {
    local libraries
    libraries=$(dirname "$(dpkg-query --listfiles rocm-device-libs | grep '/opencl\.bc$')")
    compile_each clang-15 -x cl -cl-std=CL1.2 -cl-mad-enable -cl-denorms-are-zero -w -O3 -c \
        -target amdgcn-amd-amdhsa -mcpu=gfx1030 --rocm-device-lib-path="$libraries"
}

(($#)) || set -- intel-cpu rusticl intel-gpu amd-gpu
failed=()
for check; do
    echo "== $check"
    "check_${check//-/_}" || failed+=("$check")
done
if ((${#failed[@]})); then
    echo "Failed: ${failed[*]}" >&2
    exit 1
fi
