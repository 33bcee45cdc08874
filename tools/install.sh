#!/usr/bin/env bash
# Installs what is missing from the named groups, and says so first. All output goes to stderr.
#   deps/GROUP.apt   lines of "PACKAGE PROBE": a Debian package, and a command or a file of it
#   deps/GROUP.txt   requirements from PyPI, for the virtual environment $VENV
set -euo pipefail
exec >&2 </dev/null
cd "$(dirname "$0")/.."
venv=${VENV:-build/venv}

packages=()
probes=()
requirements=()
want() {
    [[ " ${packages[*]} " != *" $1 "* ]] || return 0 # several groups may name a package
    packages+=("$1")
    probes+=("$2")
}

for group in "$@"; do
    if [[ -f deps/$group.apt ]]; then
        while read -r package probe; do
            command -v "$probe" >/dev/null || compgen -G "$probe" >/dev/null || want "$package" "$probe"
        done <"deps/$group.apt"
    fi
    if [[ -f deps/$group.txt ]] && ! cmp -s "deps/$group.txt" "$venv/installed-$group.txt"; then
        requirements+=("$group")
    fi
done
if ((${#requirements[@]})) && ! python3 -c 'import ensurepip' 2>/dev/null; then
    want python3-venv "python3 with venv"
fi

if ((${#packages[@]})); then
    if ! command -v apt-get >/dev/null; then
        echo "Install these tools, then try again:"
        printf '  %s\n' "${probes[@]}"
        exit 1
    fi
    echo "Installing with apt-get: ${packages[*]}"
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${packages[@]}" >/dev/null
fi

if ((${#requirements[@]})); then
    files=()
    for group in "${requirements[@]}"; do files+=("deps/$group.txt"); done
    echo "Installing from PyPI into $venv: $(cat "${files[@]}" | xargs)"
    [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile "${files[@]/#/-r}"
    for file in "${files[@]}"; do cp "$file" "$venv/installed-${file#deps/}"; done
fi
