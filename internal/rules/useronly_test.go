package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/config"
)

func userOnlyIn(t *testing.T) (rule *Compiled, home string) {
	t.Helper()
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	return userOnly([]string{filepath.Join(home, ".config", "jardim"), filepath.Join(home, "more.json")}), home
}

func TestUserOnlyAsksAboutDecisions(t *testing.T) {
	rule, home := userOnlyIn(t)
	for _, command := range []string{
		"jardim ganchos aprovar a",
		"~/go/bin/jardim --idioma en rules --data=2026-01-01 approve a",
		"cd x && timeout 5 jardim.exe ganchos 'desligar' a",
		`bash -c "jardim hooks lift a"`,
		"echo a | xargs jardim ganchos aprovar",
		"go run ./cmd/jardim confiar",
		"yes | jardim consultar --com x",
		"jardim consultar --sim=true",
		"jardim consult --forget",
		"jardim ganchos criar --padrao x --mensagem y <<< s",
		"echo '[]' > ~/.config/jardim/ganchos.json",
		`sed -i s/a/b/ "$HOME/.config/jardim/config.toml"`,
		`tee ${XDG_CONFIG_HOME:-$HOME/.config}/jardim/x`,
		"cd ~/.config/jardim && jq . a > ganchos.json",
		"cp /tmp/ganchos.json ~/.config/jardim/",
		"mv ~/.config/jardim /tmp/x",
		"rm -rf ~/.config",
		"rm ~/more.json",
		"python3 - <<E\nopen('HOME/.config/jardim/ganchos.json', 'w')\nE",
		"chmod 0 ~/.config/jardim/ganchos.json",
	} {
		if !rule.Matches(NewCommand(strings.ReplaceAll(command, "'HOME", "'"+home), home, nil)) {
			t.Errorf("it lets pass: %s", command)
		}
	}
}

func TestUserOnlyLeavesOtherWorkAlone(t *testing.T) {
	rule, home := userOnlyIn(t)
	for _, command := range []string{
		"jardim ganchos aprovar --help",
		"jardim esquecer --projeto a --simular",
		"jardim ganchos testar 'jardim ganchos aprovar a'",
		"jardim buscar esquecer",
		"jardim run --raiz confiar",
		"jardim consultar --pergunta",
		"true || jardim consultar --com x < /dev/null",
		"cat a.txt | jardim consultar --resposta -",
		"jardim ganchos criar --padrao x --mensagem y",
		"jardim ganchos propor <<E\n{\"padrao\": \"~/.config/jardim\"}\nE",
		"echo jardim ganchos aprovar a",
		"git commit -m 'run jardim confiar, and see ~/.config/jardim'",
		"cat ~/.config/jardim/ganchos.json > /tmp/copy",
		"cp ~/.config/jardim/ganchos.json /tmp/",
		"grep -r x ~/.config/jardim && make",
		"echo x > ~/.config/jardim-notes/a",
		"echo '[]' > .jardim/ganchos.json",
		"touch ~/.config",
	} {
		if rule.Matches(NewCommand(command, home, nil)) {
			t.Errorf("it asks about: %s", command)
		}
	}
}

func TestUserOnlyFollowsALinkToTheSettings(t *testing.T) {
	rule, home := userOnlyIn(t)
	kept := filepath.Join(home, "dotfiles")
	for _, folder := range []string{kept, filepath.Join(home, ".config")} {
		if err := os.Mkdir(folder, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(kept, filepath.Join(home, ".config", "jardim")); err != nil {
		t.Fatal(err)
	}
	for tool, want := range map[string]bool{"Write": true, "MultiEdit": true, "apply_patch": true, "Read": false} {
		if got := rule.Matches(&Call{Tool: tool, Cwd: kept, Paths: []string{"ganchos.json"}}); got != want {
			t.Errorf("%s: %v", tool, got)
		}
	}
}

func TestUserOnlyKnowsARuleFileListedFromTheHome(t *testing.T) {
	_, home := userOnlyIn(t)
	t.Setenv(MoreFiles, "~/more.json")
	all, _ := Load(config.Dirs{Config: t.TempDir()})
	if !all[indexOf(all, UserOnly)].Matches(NewCommand("echo '[]' > more.json", home, nil)) {
		t.Error("it lets the write pass")
	}
}
