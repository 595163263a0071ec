package knowledge

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileInTwoEncodingsWarns(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "lexico.txt")
	written := os.WriteFile(path, []byte("# lições\n# li\xe7\xf5es\n"), 0o600)
	base, err := Load(dir)
	if err != nil || len(base.Warnings) != 1 || base.Warnings[0].File != path || base.Warnings[0].Line != 2 {
		t.Errorf("got %+v", errors.Join(written, err))
	}
}
