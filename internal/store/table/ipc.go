package table

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"
)

// Format is the version of the Arrow files that jardim writes.
const Format = 1

const (
	formatKey = "jardim.formato"
	sumKey    = "jardim.soma"
	sumLabel  = "crc32c:"
	blankSum  = "00000000"
)

// ErrNewer is the error for a file that a later version of jardim wrote.
var ErrNewer = errors.New("it was written by a newer jardim; upgrade jardim to use it")

// appender is a buffer with the Seek that Arrow's file writer requires. The writer only asks for the current offset.
type appender struct{ bytes.Buffer }

func (a *appender) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return int64(a.Len()), nil
}

// EncodeIPC returns an Arrow IPC file. Arrow has no checksum, so one is written into the metadata: other tools can
// still open the file, and DecodeIPC detects damage.
func EncodeIPC(batch arrow.Record) ([]byte, error) {
	metadata := arrow.NewMetadata([]string{formatKey, sumKey}, []string{strconv.Itoa(Format), sumLabel + blankSum})
	var out appender
	out.Grow(estimatedSize(batch))
	writer, err := ipc.NewFileWriter(&out, ipc.WithSchema(arrow.NewSchema(batch.Schema().Fields(), &metadata)))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(writer.Write(batch), writer.Close()); err != nil {
		return nil, err
	}
	data := out.Bytes()
	at, _ := checksumPlace(data)
	copy(data[at:], checksum(data, at))
	return data, nil
}

func estimatedSize(batch arrow.Record) int {
	const schemaAndFooter = 16 << 10
	size := schemaAndFooter
	for _, column := range batch.Columns() {
		size += int(column.Data().SizeInBytes())
	}
	return size
}

// checksumPlace returns the offset of the checksum in a file.
func checksumPlace(data []byte) (at int, found bool) {
	label := bytes.Index(data, []byte(sumLabel))
	at = label + len(sumLabel)
	return at, label >= 0 && at+len(blankSum) <= len(data)
}

// checksum returns the CRC of the file without the checksum's own bytes, which start at the offset given.
func checksum(data []byte, at int) string {
	polynomial := crc32.MakeTable(crc32.Castagnoli)
	sum := crc32.Checksum(data[:at], polynomial)
	sum = crc32.Update(sum, polynomial, data[at+len(blankSum):])
	return fmt.Sprintf("%08x", sum)
}

// DecodeIPC verifies an Arrow IPC file of jardim's and returns its batch. The
// check comes first because Arrow trusts the sizes that a file states.
func DecodeIPC(data []byte) (arrow.Record, error) {
	at, found := checksumPlace(data)
	if !found {
		return nil, errors.New("not an Arrow file written by jardim")
	}
	if checksum(data, at) != string(data[at:at+len(blankSum)]) {
		return nil, errors.New("its checksum does not match")
	}
	reader, err := ipc.NewFileReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	stated, _ := reader.Schema().Metadata().GetValue(formatKey)
	version, _ := strconv.Atoi(stated)
	if version > Format {
		return nil, ErrNewer
	}
	if reader.NumRecords() != 1 {
		return nil, fmt.Errorf("it holds %d batches, not 1", reader.NumRecords())
	}
	return reader.RecordAt(0)
}
