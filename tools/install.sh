#!/usr/bin/env bash
# Installs what is missing from the named groups, and says so first. All output goes to stderr.
#   deps/GROUP.apt   lines of "PACKAGE PROBE": a Debian package, and a command or a file of it
#   deps/GROUP.txt   requirements from PyPI, for the virtual environment $VENV
# The name GROUP.txt stands for those requirements alone.
set -euo pipefail
exec >&2 </dev/null
cd "$(dirname "$0")/.."
venv=${VENV:-build/venv}

# The scripts of an environment that was copied or moved would still start the original's Python.
if [[ -f $venv/origin && ! $(<"$venv/origin") -ef $venv ]]; then
    rm -rf "$venv"
fi

packages=()
probes=()
requirements=()
want() {
    [[ " ${packages[*]} " != *" $1 "* ]] || return 0 # several groups may name a package
    packages+=("$1")
    probes+=("$2")
}

is_present() {
    if [[ $1 == /* ]]; then compgen -G "$1"; else command -v "$1"; fi >/dev/null
}

for group in "$@"; do
    if [[ -f deps/$group.apt ]]; then
        while read -r package probe; do
            is_present "$probe" || want "$package" "$probe"
        done <"deps/$group.apt"
    fi
    group=${group%.txt}
    if [[ -f deps/$group.txt ]] && [[ " ${requirements[*]} " != *" $group "* ]] &&
        ! cmp -s "deps/$group.txt" "$venv/installed-$group.txt"; then
        requirements+=("$group")
    fi
done
if ((${#requirements[@]})) && ! python3 -c 'import ensurepip' 2>/dev/null; then
    want python3-venv "python3 with venv"
fi

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if (($(id -u))); then
        command -v sudo >/dev/null || return
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing with apt-get: $*"
    "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

make_venv() {
    [[ -e $venv ]] || { mkdir -p "$venv" && realpath "$venv" >"$venv/origin"; }
    rm -rf "$venv"/lib/python*/site-packages/pip{,-*} # half a pip would pass for a whole one
    python3 -m venv "$venv"
}

if ((${#packages[@]})); then
    if ! command -v apt-get >/dev/null; then
        echo "Install these tools, then try again:"
        printf '  %s\n' "${probes[@]}"
        exit 1
    elif ! apt_install "${packages[@]}"; then
        echo "Run this as root, then try again: apt-get install ${packages[*]}"
        exit 1
    fi
fi

if ((${#requirements[@]})); then
    files=()
    for group in "${requirements[@]}"; do files+=("deps/$group.txt"); done
    echo "Installing from PyPI into $venv: $(cat "${files[@]}" | xargs)"
    exec 9<tools/install.sh && flock 9 # parallel makes take turns
    [[ -x $venv/bin/pip ]] || make_venv
    options=(--quiet --disable-pip-version-check --no-compile)
    for group in "${requirements[@]}"; do
        # An interrupted run may have left half a package, which pip would take as installed.
        [[ ! -f $venv/installing-$group.txt ]] || options+=(--ignore-installed)
        cp "deps/$group.txt" "$venv/installing-$group.txt"
    done
    "$venv/bin/python" -m pip install "${options[@]}" "${files[@]/#/-r}"
    for group in "${requirements[@]}"; do mv "$venv"/install{ing,ed}-"$group".txt; done
fi
