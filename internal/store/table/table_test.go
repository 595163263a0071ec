package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

type item struct {
	Name  string
	Count int
	Key   uint64
	Done  bool
	Parts []item
}

var (
	nameColumn = String("nome", func(i *item) *string { return &i.Name })
	flat       = Schema[item]{
		nameColumn,
		Int("vezes", func(i *item) *int { return &i.Count }),
		Int("chave", func(i *item) *uint64 { return &i.Key }),
		Bool("feito", func(i *item) *bool { return &i.Done }),
	}
	nested = Schema[item]{nameColumn, List("partes", func(i *item) *[]item { return &i.Parts }, flat)}
)

func encode(t *testing.T, schema Schema[item], format string, rows ...item) []byte {
	t.Helper()
	data, err := schema.Encode(format, Pointers(rows))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantRows(t *testing.T, schema Schema[item], format string, data []byte, want ...item) []item {
	t.Helper()
	got, err := schema.Decode(format, "f", data)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, %v, want %+v", format, got, err, want)
	}
	return got
}

func TestEveryFormatReadsWhatItWrote(t *testing.T) {
	rows := []item{{Name: "ação, \"a\"\nb", Count: -3, Key: math.MaxUint64, Done: true}, {Name: "'=1"}, {}}
	for _, format := range Formats {
		wantRows(t, flat, format, encode(t, flat, format, rows...), rows...)
	}
}

func TestTextFormats(t *testing.T) {
	for format, want := range map[string]string{
		"csv":   "\ufeffnome,vezes,chave,feito\n' =A1,-3,0,true\n",
		"jsonl": `{"nome":" =A1","vezes":-3,"chave":0,"feito":true}` + "\n",
	} {
		if got := encode(t, flat, format, item{Name: " =A1", Count: -3, Done: true}); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFilesFromOtherTools(t *testing.T) {
	want := item{Name: "ação", Count: 2}
	wantRows(t, flat, "csv", []byte("vezes;outra;nome;feito\r\n2;x;a\xe7\xe3o;\r\n"), want)
	wantRows(t, flat, "jsonl", []byte("\ufeff\n"+`{"vezes":"2","outra":[1],"nome":"ação","feito":null}`), want)
}

func TestBadInputNamesItsLine(t *testing.T) {
	for _, c := range []struct{ format, content, want string }{
		{"csv", "a,b\n", "f:1: the header has no column nome"},
		{"csv", "nome,vezes\n\"a\nb\",1\nc,x\n", `f:4: column vezes: "x" is not a valid int64`},
		{"csv", "nome,vezes\na\n", "f: record on line 2: wrong number of fields"},
		{"jsonl", "{}\n{\"feito\":3,\"nome\":\"a\"}", `f:2: column feito: "3" is not a valid bool`},
		{"jsonl", `{"nome":"a"`, "f:1: not a complete JSON object"},
		{"jsonl", `[1]`, "f:1: not a complete JSON object"},
		{"arrow", "nome", "f: not an Arrow file written by jardim"},
		{"arrow", sumLabel + "12", "f: not an Arrow file written by jardim"},
	} {
		_, err := flat.Decode(c.format, "f", []byte(c.content))
		if fmt.Sprint(err) != c.want {
			t.Errorf("%q: got %v, want %s", c.content, err, c.want)
		}
	}
}

func TestLists(t *testing.T) {
	rows := []item{{Parts: []item{{Name: "a"}, {Count: 2}}}, {Name: "none"}, {Parts: []item{{Name: "c"}}}}
	got := wantRows(t, nested, "arrow", encode(t, nested, "arrow", rows...), rows...)
	got[0].Parts = append(got[0].Parts, item{Name: "added"})
	if got[2].Parts[0].Name != "c" {
		t.Error("appending to one row changed another")
	}
}

func TestColumnsMayComeAndGoButNotChangeType(t *testing.T) {
	data := encode(t, flat, "arrow", item{Name: "a", Count: 1})
	wantRows(t, nested, "arrow", data, item{Name: "a"})
	for want, column := range map[string]Column[item]{
		"column vezes is int64, not utf8": String("vezes", func(i *item) *string { return &i.Name }),
		"column vezes is not a list":      List("vezes", func(i *item) *[]item { return &i.Parts }, flat),
	} {
		if _, err := (Schema[item]{column}).Decode("arrow", "f", data); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnyFlippedBitShows(t *testing.T) {
	data := encode(t, flat, "arrow", item{Name: "a"})
	for i := range data {
		damaged := bytes.Clone(data)
		damaged[i] ^= 1
		if _, err := DecodeIPC(damaged); err == nil || errors.Is(err, ErrNewer) {
			t.Fatalf("byte %d: got %v", i, err)
		}
	}
}

func TestANewerFileIsRefused(t *testing.T) {
	const flatString = "\x01\x00\x00\x00%d\x00" // its length, its one digit and an end mark
	current := string(encode(t, flat, "arrow"))
	newer := []byte(strings.ReplaceAll(current, fmt.Sprintf(flatString, Format), fmt.Sprintf(flatString, Format+1)))
	at, _ := checksumPlace(newer)
	copy(newer[at:], checksum(newer, at))
	if _, err := DecodeIPC(newer); !errors.Is(err, ErrNewer) {
		t.Errorf("got %v", err)
	}
}
