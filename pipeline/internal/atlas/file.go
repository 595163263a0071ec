package atlas

import (
	"bufio"
	"encoding/gob"
	"io"
	"os"
	"slices"

	"jardim/internal/base/fsx"
)

const bufferSize = 256 << 10

func save(path string, encode func(*gob.Encoder) error) error {
	return fsx.Stream(path, fsx.Private, func(file io.Writer) error {
		buffered := bufio.NewWriterSize(file, bufferSize)
		if err := encode(gob.NewEncoder(buffered)); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

func load(path string, decode func(*gob.Decoder) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return decode(gob.NewDecoder(bufio.NewReaderSize(file, bufferSize)))
}

// encodeAll writes a list a part at a time, since gob holds a whole value in memory. An empty part ends it.
func encodeAll[T, Saved any](to *gob.Encoder, all []T, saved func(T) Saved) error {
	const partSize = 500
	part := make([]Saved, 0, partSize)
	for items := range slices.Chunk(all, partSize) {
		part = part[:0]
		for _, item := range items {
			part = append(part, saved(item))
		}
		if err := to.Encode(part); err != nil {
			return err
		}
	}
	return to.Encode(part[:0])
}

func decodeAll[T any](from *gob.Decoder) (all []*T, err error) {
	for {
		var part []T
		if err := from.Decode(&part); err != nil || len(part) == 0 {
			return all, err
		}
		for i := range part {
			all = append(all, &part[i])
		}
	}
}
