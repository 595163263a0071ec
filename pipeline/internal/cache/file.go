package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"

	"golang.org/x/sync/errgroup"

	"jardim/internal/base/fsx"
	"jardim/internal/base/parallel"
)

// A file has the build of jardim that saved it, then some values, and last a checksum. Each value is a gob
// stream after its length, so that all can be decoded at the same time.
const numberSize = 8

func save(path string, values ...any) error {
	streams := make([]bytes.Buffer, len(values))
	faults := make([]error, len(values))
	parallel.For(len(values), func(i int) { faults[i] = gob.NewEncoder(&streams[i]).Encode(values[i]) })
	if err := errors.Join(faults...); err != nil {
		return err
	}
	data := binary.BigEndian.AppendUint64(nil, program())
	for i := range streams {
		data = binary.BigEndian.AppendUint64(data, uint64(streams[i].Len()))
		data = append(data, streams[i].Bytes()...)
	}
	return fsx.Write(path, binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), fsx.Private)
}

// load fills the values that save was given. It is false for a file that is missing, damaged or from another build.
func load(path string, into ...any) bool {
	data, _ := fsx.Read(path)
	end := len(data) - crc32.Size
	isSound := end >= numberSize && crc32.ChecksumIEEE(data[:end]) == binary.BigEndian.Uint32(data[end:])
	if !isSound || binary.BigEndian.Uint64(data) != program() {
		return false
	}
	var decoding errgroup.Group
	rest := data[numberSize:end]
	for _, value := range into {
		stream := rest[numberSize:][:binary.BigEndian.Uint64(rest)]
		rest = rest[numberSize+len(stream):]
		decoding.Go(func() error { return gob.NewDecoder(bytes.NewReader(stream)).Decode(value) })
	}
	return decoding.Wait() == nil
}
