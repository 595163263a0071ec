#!/bin/sh
# Gera a miniatura de cada foto.
set -eu
mkdir -p miniaturas
for foto in fotos/*; do head -n 1 "$foto" > "miniaturas/${foto#fotos/}"; done
