package text

import (
	"fmt"
	"slices"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct {
		data, want string
		warnsAt    int
	}{
		"empty":               {},
		"UTF-8":               {data: "a\nç", want: "a\nç"},
		"marks":               {data: "\ufeffa\n\ufeffb", want: "a\nb"},
		"UTF-16LE":            {data: "\xff\xfea\x00\xe7\x00", want: "aç"},
		"UTF-16BE":            {data: "\xfe\xff\x00a\x00\xe7", want: "aç"},
		"line ends":           {data: "a\r\nb\rc\r\r\nd", want: "a\nb\nc\nd"},
		"loose accent":        {data: "c\u0327", want: "ç"},
		"DOS padding":         {data: "a\x1a\x00", want: "a"},
		"stray NULs":          {data: "a\x00b c\x00\x00\x00d", want: "a\x00b c\x00\x00\x00d"},
		"quoted garbling":     {data: "a\ufffd Ã§", want: "a\ufffd Ã§"},
		"Windows-1252":        {data: "a\r\nb\xe7", want: "a\nb\ufffd", warnsAt: 2},
		"mark, then 1252":     {data: "\ufeffa\n\nb\xe7", want: "a\n\nb\ufffd", warnsAt: 3},
		"UTF-16 with no mark": {data: "a\x00b\x00c\x00", want: "a\x00b\x00c", warnsAt: 1},
		"no mark, short line": {data: "[\x00\n\x00]", want: "[\x00\n\x00]", warnsAt: 1},
		"UTF-16 cut short":    {data: "\xff\xfea\x00b", want: "a\ufffd", warnsAt: 1},
	} {
		got := Decode([]byte(c.data))
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		var want []Warning
		if c.warnsAt > 0 {
			want = []Warning{{File: "f", Line: c.warnsAt, Message: saveAsUTF8}}
		}
		if warnings := EncodingWarnings("f", []byte(c.data), got); !slices.Equal(warnings, want) {
			t.Errorf("%s: got %v, want %v", name, warnings, want)
		}
	}
}

func TestExactSavesAsItRead(t *testing.T) {
	for _, c := range []struct{ data, content, withX string }{
		{"", "", "x"},
		{"c\u0327\r\n", "c\u0327\r\n", "c\u0327\r\nx"},
		{"\ufeffa", "a", "\ufeffax"},
		{"\ufeff", "", "\ufeffx"},
		{"\xff\xfea\x00", "a", "\xff\xfea\x00x\x00"},
		{"\xff\xfe", "", "\xff\xfex\x00"},
		{"\xfe\xff\x00a", "a", "\xfe\xff\x00a\x00x"},
	} {
		original, err := Exact("f", []byte(c.data))
		if err != nil || original.Content != c.content {
			t.Fatalf("%q gave %q, %v", c.data, original.Content, err)
		}
		if saved, err := original.Encode(c.content + "x"); err != nil || string(saved) != c.withX {
			t.Errorf("%q was saved as %q, %v", c.data, saved, err)
		}
	}
}

func TestExactRefusesWhatItWouldChange(t *testing.T) {
	_, err := Exact("f", []byte("a\n\xe7"))
	if fmt.Sprint(err) != "f:2: some characters could not be read; save the file as UTF-8" {
		t.Errorf("got %v", err)
	}
}
