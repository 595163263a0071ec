package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/read/shell"
)

// The kit is agente-que-aprende, whose hooks jardim can replace. These are the names of its files, and of the variable
// that lists more rule files.
const (
	kitHookScript    = "gancho.py"
	kitEndScript     = "fim-de-sessao.sh"
	kitName          = "agente-que-aprende"
	kitRulesFile     = "ganchos.json"
	kitRulesVariable = "AQA_GANCHOS"
)

// kit returns the path of one of the kit's hook scripts, or "" if none is installed, and the kit's rule files.
func (s *Settings) kit(home, project string) (script string, ruleFiles []string) {
	for _, h := range slices.Backward(s.handlers()) {
		if h.isKitHook() {
			return h.kitFiles(home, project)
		}
	}
	if h, found := s.find(func(h handler) bool { return h.endsKitSession("") }); found {
		return h.script(kitEndScript), nil
	}
	return "", nil
}

// removeKit removes the kit's hooks.
func (s *Settings) removeKit() {
	if h, found := s.find(handler.isKitHook); found {
		folder := path.Dir(filepath.ToSlash(h.script(kitHookScript)))
		s.remove(func(h handler) bool { return h.endsKitSession(folder) })
	}
	s.remove(func(h handler) bool { return h.isKitHook() || h.endsKitSession("") })
}

func (h handler) isKitHook() bool { return h.script(kitHookScript) != "" }

// endsKitSession reports whether the handler runs the kit's end-of-session script, rather than a user's script of the
// same name. The kit's is under a folder named after the kit, in kitFolder, or in kitFolder/hooks.
func (h handler) endsKitSession(kitFolder string) bool {
	script := filepath.ToSlash(h.script(kitEndScript))
	if script == "" {
		return false
	}
	folder := path.Dir(script)
	return strings.Contains(folder, kitName) || folder == kitFolder || folder == kitFolder+"/hooks"
}

// script returns the argument whose base name is name, or "".
func (h handler) script(name string) string {
	for _, arg := range h.argv {
		if shell.Base(arg) == name {
			return arg
		}
	}
	return ""
}

// kitFiles returns the kit's script, and the rule files that exist in the places where that script looks.
func (h handler) kitFiles(home, project string) (script string, ruleFiles []string) {
	expand := folderExpander(home, project)
	script = expand.Replace(h.script(kitHookScript))
	folder := filepath.Dir(script)
	places := []string{
		filepath.Join(folder, kitRulesFile),
		filepath.Join(filepath.Dir(folder), kitRulesFile),
		filepath.Join(home, ".config", kitName, kitRulesFile),
	}
	for word := range strings.FieldsSeq(h.command()) {
		if list, found := strings.CutPrefix(word, kitRulesVariable+"="); found {
			places = append(places, filepath.SplitList(expand.Replace(strings.Trim(list, `"'`)))...)
		}
	}
	isMissing := func(path string) bool { return !filepath.IsAbs(path) || !fsx.IsFile(path) }
	return script, slices.DeleteFunc(places, isMissing)
}

// folderExpander expands ~, $HOME and the agents' project variables in a hook's command.
func folderExpander(home, project string) *strings.Replacer {
	pairs := []string{"~", home, "$HOME", home, "${HOME}", home}
	for _, variable := range agent.ProjectVariables() {
		pairs = append(pairs, "$"+variable, project, "${"+variable+"}", project)
	}
	return strings.NewReplacer(pairs...)
}
