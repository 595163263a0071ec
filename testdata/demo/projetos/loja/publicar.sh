#!/bin/sh
# Copia as fotos e as miniaturas para o site.
mkdir -p site miniaturas
cp -R fotos miniaturas site/
