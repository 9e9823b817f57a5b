#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd -P)
root=${here%/source}
[ -d "$root/source" ] || root=/autograder
# Student code has to read the libraries, so they go beside the folder that it must not enter.
tools=$root-python
version=$(cat "$root/source/python-version")
mkdir -p "$tools"

# Unpacking may have left a copy of the zip where anyone can read it.
for zip in "${TMPDIR:-/tmp}"/*.zip; do
    if grep -qs centroid-bundle.pickle "$zip"; then chmod go= "$zip"; fi
done

if ! python3 -m pip --version || ! /sbin/ldconfig -p | grep 'libseccomp\.so'; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-pip libseccomp2
fi
python3 -m pip install --quiet --upgrade --target "$tools/uv" uv
uv=$tools/uv/bin/uv

# The image's own Python is usually too old. uv then fetches one, which must not land in /root.
export UV_PYTHON_INSTALL_DIR=$tools/python UV_NO_CACHE=1
if [ -x "/usr/bin/python$version" ]; then
    python=(--python "/usr/bin/python$version")
else
    python=(--managed-python --python "$version")
fi
"$uv" venv --clear --no-project "${python[@]}" "$tools/venv"
"$uv" pip install --compile-bytecode --python "$tools/venv" -r "$root/source/requirements.txt"

# Each submission gets a fresh copy of the image, and would otherwise compile these again.
cd "$root/source"
"$tools/venv/bin/python" -m compileall -q -x '^\./course/' .

# Fail now, while the instructor is watching, if anything is missing.
"$tools/venv/bin/python" -c "import autograder.gradescope.container"
