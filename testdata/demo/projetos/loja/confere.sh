#!/bin/sh
# Publica uma foto nova numa pasta temporária, e confere se a miniatura foi junto.
set -eu
copia=$(mktemp -d)
trap 'rm -rf "$copia"' EXIT
cp ./*.sh "$copia"
cd "$copia"
mkdir fotos
echo caneca > fotos/caneca.txt
sh publicar.sh
test -f site/miniaturas/caneca.txt || { echo "o site saiu sem a miniatura" >&2; exit 1; }
