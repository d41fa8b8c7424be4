#!/usr/bin/env bash
# Usage: drivers.sh BUILD_DIR [CHECK...]. `./dev test-drivers` installs what it needs and builds first.
# docs/limits.md says what each check shows.
set -euo pipefail
build_dir=$1
shift
work=$build_dir/tests/drivers
sources=$work/sources

# Usage: run_kernel_tests NAME ICD_FILE EXCLUDED [INCLUDED]. Runs the kernels' tests on that one driver.
run_kernel_tests() {
    local vendors=$work/$1-vendors
    mkdir -p "$vendors"
    cp "$2" "$vendors"
    OCL_ICD_VENDORS=$vendors/ ctest --test-dir "$build_dir" --parallel 2 --output-on-failure --timeout 600 \
        --no-tests=error --exclude-regex "/Host|$3" --tests-regex "${4:-^(compute|backprop)\.(Engines|Shapes)/}"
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
    local driver=$runtime/etc/OpenCL/vendors/intel-ocl-cpu.icd
    local library=$runtime/lib/libstdc++.so.6 # The runtime needs a newer one than Debian 12 has.
    # Its vectoriser crashes on the general program's blind moves in a graphics card's shape, which no CPU is given.
    local fragile='BlindMoves.*/Any.*Gpu'
    LD_PRELOAD=$library run_kernel_tests intel "$driver" "$fragile" &&
        LD_PRELOAD=$library CL_CONFIG_CPU_VECTORIZER_MODE=1 run_kernel_tests intel "$driver" /Host "$fragile"
}

check_rusticl() {
    # llvmpipe ends a work-item's loops after 65,535 turns in all, which a CPU's shapes can pass.
    RUSTICL_ENABLE=llvmpipe run_kernel_tests rusticl /etc/OpenCL/vendors/rusticl.icd /Host '^compute\.Engines/.*Gpu'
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
