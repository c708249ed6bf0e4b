#!/bin/bash
# Draws the pictures of the README and of method.md. Needs oiiotool. Usage: docs/pictures/draw.sh build/unclip
set -euo pipefail

program=$1
here=$(dirname "$0")
sample=$here/../../sample_images/lake_at_sunset.dng
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

develop() { "$program" "$sample" -o "$scratch/$1.png" --quiet --tone plain --exposure "${@:2}"; }
pair() {
  oiiotool --nosoftwareattrib "$scratch/$2.png" --resize "$4x0" "$scratch/$3.png" --resize "$4x0" --mosaic:pad=8 2x1 \
    --eraseattrib '.*' --compression jpeg:88 -o "$here/$1.jpg"
}

develop before -1 --clip-levels 65535
develop after -1
develop recorded -2.5 --clip-levels 65535
develop rebuilt -2.5 --mask
develop flat -2.5 --strength 0
develop neutral -2.5 --flat-colour 1
develop grainy -2.5 --grain 4
for name in recorded flat neutral grainy; do
  oiiotool --nosoftwareattrib "$scratch/$name.png" --cut 420x280+470+80 -o "$scratch/near_$name.png"
done

pair before_after before after 720
pair gather recorded rebuilt.mask 420
pair colour recorded flat 420
pair guide near_recorded near_flat 420
pair dome flat rebuilt 420
pair compose near_grainy near_neutral 420
