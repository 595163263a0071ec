package fsx

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "lock")
	waits := 0
	waiting := func() { waits++ }
	unlock, err := Lock(path, 0, waiting)
	must(t, err)
	for _, c := range []struct {
		patience time.Duration
		waits    int
	}{{0, 0}, {3 * lockRetry, 1}} {
		_, err := Lock(path, c.patience, waiting)
		want := fmt.Sprintf("another jardim process has held %s for over %s", path, c.patience)
		if fmt.Sprint(err) != want || waits != c.waits {
			t.Errorf("patience %s: %v, after %d calls", c.patience, err, waits)
		}
	}
	unlock, err = Lock(path, time.Minute, unlock) // the holder lets go once we wait
	must(t, err)
	unlock()
}

func TestWriteAppendAndSweep(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "f")
	must(t, Write(path, []byte("old"), Shared))
	must(t, Write(path, []byte("new"), Shared))
	must(t, Append(path, []byte("er")))
	must(t, os.WriteFile(filepath.Join(dir, tempMark+"1"), nil, Private))
	SweepTemp(dir)
	entries, _ := os.ReadDir(dir)
	if got, err := Read(path); string(got) != "newer" || len(entries) != 1 {
		t.Errorf("got %q, %v, beside %v", got, err, entries)
	}
}

func TestWriteKeepsLinksAndModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symlinks and modes")
	}
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "sub", "target")
	must(t, os.Symlink("sub/target", link))
	must(t, Write(link, []byte("a"), Private))
	must(t, Write(link, []byte("b"), Shared))
	if got, _ := Read(target); string(got) != "b" || Real(link) != Real(target) {
		t.Errorf("the target holds %q, and the link leads to %s", got, Real(link))
	}
	for path, want := range map[string]fs.FileMode{target: Private, filepath.Dir(target): 0o700} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm() != want {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

func TestFaultsNameTheCause(t *testing.T) {
	dir := t.TempDir()
	file, missing := filepath.Join(dir, "f"), filepath.Join(dir, "missing")
	must(t, Write(file, nil, Shared))
	_, readFolder := Read(dir)
	_, fileAsFolder := Folder("root", file)
	_, noFolder := Folder("root", missing)
	for want, err := range map[string]error{
		dir + ": is a folder, not a file":           readFolder,
		"root " + file + " is a file, not a folder": fileAsFolder,
		"root " + missing + " does not exist":       noFolder,
		"cannot write " + dir + ": it is a folder":  Write(dir, nil, Shared),
		file + " is a file, not a folder":           MakeDir(filepath.Join(file, "sub"), Shared),
	} {
		if fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		path, dir string
		want      bool
	}{{"/a", "/a", true}, {"/a/b", "/a", true}, {"/a", "/", true}, {"/ab", "/a", false}, {"/a", "", false}} {
		if Within(c.path, c.dir) != c.want {
			t.Errorf("Within(%q, %q) is not %v", c.path, c.dir, c.want)
		}
	}
}

func TestAbsExpandsHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	if Abs("~") != home || Abs("~/a") != filepath.Join(home, "a") || Within(Abs("~a"), home) {
		t.Errorf("got %s, %s and %s", Abs("~"), Abs("~/a"), Abs("~a"))
	}
}

func TestWriteSweepsOnlyOldLeftovers(t *testing.T) {
	dir, longAgo := t.TempDir(), time.Now().Add(-2*time.Hour)
	stays := map[string]bool{tempMark + "old": false, tempMark + "fresh": true, ".old-notes": true}
	for name := range stays {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		if strings.Contains(name, "old") {
			must(t, os.Chtimes(filepath.Join(dir, name), longAgo, longAgo))
		}
	}
	must(t, Write(filepath.Join(dir, "report"), nil, Private))
	for name, want := range stays {
		if IsFile(filepath.Join(dir, name)) != want {
			t.Errorf("%s: stays is not %v", name, want)
		}
	}
}
