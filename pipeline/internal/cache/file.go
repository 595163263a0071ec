package cache

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"jardim/internal/base/fsx"
)

const bufferSize = 256 << 10

// save ends the file with its checksum, since it does not wait for the disk.
func save(path string, encode func(*gob.Encoder) error) error {
	return fsx.Stream(path, fsx.Private, func(file io.Writer) error {
		sum := crc32.NewIEEE()
		buffered := bufio.NewWriterSize(io.MultiWriter(file, sum), bufferSize)
		if err := cmp.Or(encode(gob.NewEncoder(buffered)), buffered.Flush()); err != nil {
			return err
		}
		return binary.Write(file, binary.LittleEndian, sum.Sum32())
	})
}

// soundResidue is the CRC-32 of any bytes that their own CRC-32 follows.
const soundResidue = 0x2144df1c

// load fails for a damaged file, whatever decode made of it.
func load(path string, decode func(*gob.Decoder) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	if err := decode(gob.NewDecoder(bufio.NewReaderSize(io.TeeReader(file, sum), bufferSize))); err != nil {
		return err
	}
	if _, err := io.Copy(sum, file); err != nil || sum.Sum32() != soundResidue {
		return errors.New("its checksum does not match")
	}
	return nil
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
