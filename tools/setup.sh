# Installs what the tests lack, and exports where it is. Source it from bash: . tools/setup.sh
#
# System packages come from apt, through sudo unless you are root. A current lavapipe, validation layer
# and SPIR-V tools, and LLVM 22 where apt has none, come from conda-forge if micromamba, mamba or conda
# is on the PATH, and go under target/tools. Set VK_ICD_FILENAMES to test on another driver.

recomp_tools="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/target/tools"

have() { command -v "$1" >/dev/null; }

first_of() {
    local path
    for path in "$@"; do
        [ -e "$path" ] && echo "$path" && return
    done
    return 1
}

vulkan_file() { first_of {/usr,/usr/local}/share/vulkan/$1 /etc/vulkan/$1; }

apt_install() {
    have apt-get || return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq) package known=()
    [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
    echo "Installing $*" >&2
    "${apt[@]}" update || echo "apt-get update failed; going on with the lists that are here" >&2
    for package in "$@"; do
        apt-cache show "$package" >/dev/null 2>&1 && known+=("$package")
    done
    "${apt[@]}" install -y --no-install-recommends "${known[@]}" >/dev/null
}

# conda_install FOLDER PACKAGES...
conda_install() {
    local conda prefix="$recomp_tools/$1"
    shift
    conda=$(command -v micromamba mamba conda | head -n 1)
    [ -n "$conda" ] || return
    echo "Installing $* from conda-forge" >&2
    rm -rf "$prefix"
    "$conda" create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >/dev/null || { rm -rf "$prefix"; false; }
}

# The Debian packages whose programs or files are missing.
lacking_packages() {
    have cc && have c++ || echo g++
    have make || echo make
    have cmake || echo cmake
    have pkg-config || echo pkg-config
    have python3 || echo python3
    have spirv-val || echo spirv-tools
    have glslangValidator || echo glslang-tools
    have llvm-mc-22 || echo llvm-22
    have clang-22 || echo clang-22
    have ld.lld-22 || echo lld-22
    pkg-config --exists vulkan 2>/dev/null || echo libvulkan-dev
    vulkan_file 'icd.d/lvp_icd*.json' >/dev/null && vulkan_file 'icd.d/radeon_icd*.json' >/dev/null ||
        echo mesa-vulkan-drivers
    vulkan_file explicit_layer.d/VkLayer_khronos_validation.json >/dev/null || echo vulkan-validationlayers
}

llvm_from_conda() {
    local program
    conda_install llvm llvm-tools=22 clang=22 lld=22 || return
    mkdir -p "$recomp_tools/bin"
    for program in llvm-mc llc llvm-objcopy llvm-objdump clang ld.lld; do
        ln -sf "$recomp_tools/llvm/bin/$program" "$recomp_tools/bin/$program-22"
    done
}

# Older ones reject the extensions that current drivers have.
current_validators() {
    local prefix="$recomp_tools/validators" program
    [ -d "$prefix" ] || conda_install validators 'vulkan-validation-layers>=1.4.341' 'spirv-tools>=2026' || return
    mkdir -p "$prefix/first"
    for program in spirv-val spirv-dis; do
        ln -sf "$prefix/bin/$program" "$prefix/first/$program"
    done
    export PATH="$prefix/first:$PATH" VK_LAYER_PATH="$prefix/share/vulkan/explicit_layer.d"
    # The layer's file names its library without a folder.
    sed -i "s|\"libVkLayer|\"$prefix/lib/libVkLayer|" "$VK_LAYER_PATH"/*validation.json
}

set_up() {
    local lacking lavapipe="$recomp_tools/lavapipe/share/vulkan/icd.d"
    export PATH="$PATH:$recomp_tools/bin"
    lacking=$(lacking_packages)
    [ -z "$lacking" ] || apt_install $lacking || true
    have llvm-mc-22 && have clang-22 && have ld.lld-22 || llvm_from_conda || true
    lacking=$(lacking_packages)
    if [ -n "$lacking" ]; then
        echo "The tests need these, as Debian names them, and they could not be installed:" $lacking >&2
        return 1
    fi

    current_validators || echo "Using the system's validation layer and SPIR-V tools, which may be too old." >&2
    if [ -z "${VK_ICD_FILENAMES:-}" ]; then
        [ -d "$lavapipe" ] || conda_install lavapipe 'mesa-lavapipe>=26' ||
            echo "Using the system's lavapipe. Tests that it is too old for are skipped by name." >&2
        VK_ICD_FILENAMES=$(first_of "$lavapipe"/lvp_icd*.json || vulkan_file 'icd.d/lvp_icd*.json')
        export VK_ICD_FILENAMES
    fi
}

set_up
