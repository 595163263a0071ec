package text

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEachEncodingReadsTheSame(t *testing.T) {
	for name, want := range map[string]string{
		"ASCII":           "plain",
		"accents":         "AÇÃO “é” não – “AMANHÃ” lâmpada",
		"accent at first": "é só",
		"accent at last":  "café",
		"late accent":     strings.Repeat("plain line\n", 2000) + "ação\n",
		"long line":       strings.Repeat("ação", 2000),
		"comment":         "<!-- nota -->\nação\n",
		"tag":             "<div>\nação\n",
		"meta":            "<html><meta charset=\"koi8-r\">\né <meta charset=\"utf-8\"> ação\n",
		"NUL":             "a\x00\x00\nação\x00 é\n",
		"colours":         "\x1b[32mação\x1b[0m\n",
		"like a format":   "BM PK %PDF- ação\n",
	} {
		for _, data := range savedForms(t, want) {
			got := DecodeProse(data)
			if warnings := EncodingWarnings("f", data, got); got != want || warnings != nil {
				t.Errorf("%s: %.40q gave %.40q, %v", name, data, got, warnings)
			}
			original, err := ExactProse("f", data)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if saved, _ := original.Encode(want); !bytes.Equal(saved, data) {
				t.Errorf("%s: %.40q was saved as %.40q", name, data, saved)
			}
		}
	}
}

func savedForms(t *testing.T, content string) [][]byte {
	t.Helper()
	var forms [][]byte
	for _, saved := range []encoding.Encoding{
		unicode.UTF8,
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		charmap.Windows1252,
	} {
		data, err := saved.NewEncoder().Bytes([]byte(content))
		if err != nil {
			t.Fatal(err)
		}
		forms = append(forms, data)
	}
	return forms
}

func TestWhatIsMisreadGetsAWarning(t *testing.T) {
	for name, c := range map[string]struct {
		data, intact string
		line         int
	}{
		"UTF-8, then a 1252 line": {"ação\nb\nn\xe3o\nlição", "lição", 3},
		"1252, then a UTF-8 line": {"n\xe3o\nação", "não", 2},
		"1252, then an arrow":     {"n\xe3o\n\na → b", "não", 3},
		"both on one line":        {"a\nn\xe3o É", "não", 2},
		"UTF-16LE with no mark":   {"a\x00\xe7\x00o\x00", "", 1},
		"UTF-16BE with no mark":   {"\x00a\x00b", "", 1},
	} {
		got := DecodeProse([]byte(c.data))
		warnings := EncodingWarnings("f", []byte(c.data), got)
		if len(warnings) != 1 || warnings[0].Line != c.line || !strings.Contains(got, c.intact) {
			t.Errorf("%s: %q, %v", name, got, warnings)
		}
		if _, err := ExactProse("f", []byte(c.data)); err == nil {
			t.Errorf("%s: accepted for writing", name)
		}
	}
}

func TestOnlyWindows1252LacksCharacters(t *testing.T) {
	for data, want := range map[string]string{"": "→", "plain": "→", "n\xe3o": ""} {
		original, _ := ExactProse("f", []byte(data))
		if saved, err := original.Encode("→"); string(saved) != want || (err != nil) != (want == "") {
			t.Errorf("%q: saved %q, %v", data, saved, err)
		}
	}
}
