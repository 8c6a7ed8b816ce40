# shellcheck shell=bash
# What the scripts share: installing what is missing, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/build/venv
jobs=$(nproc)
python_packages=(python3 python3-venv ca-certificates)

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. Assuming that the like of these is installed: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# need_environment FOLDER REQUIREMENTS keeps those Python packages in a virtual environment.
need_environment() {
    need_packages "${python_packages[@]}"
    cmp -s "$2" "$1/requirements.txt" && return
    echo "Installing Python packages into $1" >&2
    /usr/bin/python3 -m venv --clear "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check -r "$2" >&2
    cp "$2" "$1/requirements.txt"
}

need_python() {
    need_environment "$venv" "$root/scripts/requirements.txt"
}

# OPM Flow, and what runs it on two ranks and measures its memory.
need_flow() {
    need_packages libopm-simulators-bin openmpi-bin time
}

# configure FOLDER [CMAKE OPTIONS]
configure() {
    need_packages build-essential cmake ninja-build libfyaml-dev liblapack-dev \
        libopenblas0-serial libopenmpi-dev libhypre-dev libmetis-dev libsegyio-dev libhdf5-dev \
        libpng-dev libfftw3-dev libsuitesparse-dev libmuparser-dev libcivetweb-dev libjansson-dev
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$1" --log-level=WARNING "${@:2}" >&2
}

# build_program [MORE TARGETS] leaves the program at build/arenite.
# shellcheck disable=SC2120 # most callers need no more
build_program() {
    configure "$root/build"
    cmake --build "$root/build" --parallel "$jobs" --target arenite "$@" >&2
}

# run_module NAME [ARGUMENTS] runs one of the project's Python modules.
run_module() {
    PYTHONPATH=$root "$venv/bin/python" -m "$@"
}
