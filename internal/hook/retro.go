package hook

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
)

// RetroFlag makes `jardim retro` save its report in the data folder, if there is one to make.
const RetroFlag = "guardar"

// startRetro runs `jardim retro` in a detached process, since clients give the hook only a second at a session's end.
func startRetro(transcript string) error {
	if !fsx.IsFile(transcript) {
		return nil
	}
	jardim, err := findJardim()
	if err != nil {
		return err
	}
	return proc.Detach(jardim, "retro", "--"+RetroFlag, "--", transcript)
}

// findJardim returns the path of jardim: this program, the one beside jardim-gancho, or the one on PATH.
func findJardim() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	beside := filepath.Join(filepath.Dir(self), strings.Replace(filepath.Base(self), "-gancho", "", 1))
	if fsx.IsFile(beside) {
		return beside, nil
	}
	onPath, err := exec.LookPath("jardim")
	if err != nil {
		return "", errors.New("no retro and no background run: jardim is neither beside jardim-gancho nor on PATH")
	}
	return onPath, nil
}
