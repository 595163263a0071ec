package pattern

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func fileInfo(t *testing.T, size int, changed time.Time) fs.FileInfo {
	t.Helper()
	info, err := fs.Stat(fstest.MapFS{"f": {Data: make([]byte, size), ModTime: changed}}, "f")
	if err != nil {
		t.Fatal(err)
	}
	return info
}

var monday = time.Date(2026, 12, 21, 7, 30, 0, 0, time.UTC)

func TestFind(t *testing.T) {
	index := NewIndex(fileInfo(t, 10, monday), []IndexEntry{
		{EntryPlace: EntryPlace{Line: 1}, Name: "port", Kind: 'e', Words: []string{"eaddrinuse", "already in use"}},
		{EntryPlace: EntryPlace{Line: 2}, Name: "force", Kind: 'c', Words: []string{"--force"}},
		{EntryPlace: EntryPlace{Line: 3}, Name: "anything", Kind: 'c'},
	})
	tests := map[string]struct {
		query IndexQuery
		lines []int
	}{
		"either word, in any case": {IndexQuery{Kind: 'e', Texts: []string{"EADDRINUSE: already in use"}}, []int{1}},
		"no word":                  {IndexQuery{Kind: 'e', Texts: []string{"permission denied"}}, nil},
		"only its own kind":        {IndexQuery{Kind: 'c', Texts: []string{"eaddrinuse", "push --force"}}, []int{2, 3}},
		"a name of another kind":   {IndexQuery{Kind: 'e', Names: []string{"force"}}, []int{2}},
	}
	for name, tt := range tests {
		var lines []int
		for _, place := range index.Find(tt.query) {
			lines = append(lines, place.Line)
		}
		if !slices.Equal(lines, tt.lines) {
			t.Errorf("%s: found lines %v, want %v", name, lines, tt.lines)
		}
	}
}

func TestAWordInTheTextIsNeverMissed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		letters := make([]byte, 40)
		for i := range letters {
			letters[i] = byte(' ' + random.IntN('~'-' '))
		}
		from := random.IntN(len(letters))
		word := strings.ToLower(string(letters[from : from+1+random.IntN(len(letters)-from)]))
		index := NewIndex(fileInfo(t, 1, monday), []IndexEntry{{Words: []string{word}}})
		if len(index.Find(IndexQuery{Texts: []string{string(letters)}})) != 1 {
			t.Fatalf("%q was not found in %q", word, letters)
		}
	}
}

func TestFitsOnlyItsOwnFile(t *testing.T) {
	file := fileInfo(t, 10, monday)
	index := NewIndex(file, []IndexEntry{{Name: "a", Words: []string{"word"}}})
	damaged := slices.Clone(index)
	damaged[len(damaged)-1]++
	if !index.Fits(file) {
		t.Error("does not fit the file that it was made of")
	}
	if index.Fits(fileInfo(t, 11, monday)) || index.Fits(fileInfo(t, 10, monday.Add(time.Nanosecond))) {
		t.Error("fits a file that has changed")
	}
	if damaged.Fits(file) || index[:len(index)-1].Fits(file) || index[:headerBytes].Fits(file) {
		t.Error("a damaged index fits")
	}
}
