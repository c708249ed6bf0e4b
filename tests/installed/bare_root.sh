#!/bin/bash
# Installs WHEEL with pipx in a bare Debian root without a network, and compares what it makes of a camera's file with
# what PROGRAM does. Usage, as root and from the root of the checkout: bare_root.sh WHEEL PROGRAM
set -euo pipefail
wheel=$1 program=$(realpath "$2") root=$PWD/build/bare_root

photo=../shared/raws/canon_s40_box_glare.crw
[[ -f $photo ]] || { echo "SKIPPED: a camera's file, as there is no $photo"; photo=sample_images/lake_at_sunset.dng; }

rm -rf "$root"
trap 'rm -rf "$root"' EXIT
# shellcheck disable=SC2016 # apt fills this in
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | sed -n 1p)
debootstrap --foreign --variant=minbase --no-merged-usr --include=pipx bookworm "$root" "$mirror" >/dev/null
# The packages are only unpacked. Configuring them would take another minute, and nothing here needs it.
for package in $(<"$root/debootstrap/base"); do dpkg-deb --extract "$root/var/cache/apt/archives/${package}"_*.deb "$root"; done

build/venv/bin/pip download --quiet --dest "$root/wheels" numpy pip setuptools wheel
mkdir "$root/work"
cp "$wheel" "$root/work"
cp "$photo" "$root/work/photo.${photo##*.}"

# The dynamic linker needs /proc, which is mounted for this one command. In a container, debootstrap makes a link there.
rm -df "$root/proc"
mkdir "$root/proc"
# shellcheck disable=SC2016 # the inner shell expands it
unshare --mount --net sh -c 'mount -t proc proc "$1/proc" && exec chroot "$1" env -i bash -euo pipefail' sh "$root" <<'END'
export HOME=/root PATH=/root/.local/bin:/usr/bin:/bin PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels OMP_WAIT_POLICY=passive
cd /work
pipx install ./*.whl
for format in dng jpg tiff; do unclip photo.* -o "out.$format"; done
unclip photo.* -o out.jpg --json | grep '"skipped"'
unclip out.tiff -o from_tiff.exr --clip-levels 99
~/.local/pipx/venvs/unclip/bin/python - photo.* <<'PYTHON'
import ctypes, sys, unclip
unclip.rebuild(sys.argv[1], "python.dng", device="cpu")
ctypes.CDLL(f"{unclip.__path__[0]}/libunclip.so.0").unclip_version()
PYTHON
END

cd "$root/work"
for format in dng jpg tiff; do XDG_CACHE_HOME=$root "$program" --quiet photo.* -o "expected.$format"; done
cmp out.dng expected.dng
cmp python.dng expected.dng
for format in jpg tiff; do idiff -q "out.$format" "expected.$format"; done
idiff -q -fail 0.001 -warn 0.001 from_tiff.exr expected.tiff
echo "The wheel works in a bare root."
