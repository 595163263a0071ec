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

// The kit's two hooks, its name, its file of rules, and the variable that names more of them.
const (
	kitHookScript    = "gancho.py"
	kitEndScript     = "fim-de-sessao.sh"
	kitName          = "agente-que-aprende"
	kitRulesFile     = "ganchos.json"
	kitRulesVariable = "AQA_GANCHOS"
)

// Kit returns the path of one of the kit's hooks, if any is installed, and the rule files that exist for it.
func (s *Settings) Kit(home, project string) (script string, ruleFiles []string) {
	for _, h := range slices.Backward(s.handlers()) {
		if h.isKits() {
			return h.kitFiles(home, project)
		}
	}
	if h, found := s.find(func(h handler) bool { return h.endsKitSession("") }); found {
		return h.script(kitEndScript), nil
	}
	return "", nil
}

// RemoveKit takes the kit's hooks out.
func (s *Settings) RemoveKit() {
	if h, found := s.find(handler.isKits); found {
		folder := path.Dir(filepath.ToSlash(h.script(kitHookScript)))
		s.remove(func(h handler) bool { return h.endsKitSession(folder) })
	}
	s.remove(func(h handler) bool { return h.isKits() || h.endsKitSession("") })
}

func (h handler) isKits() bool { return h.script(kitHookScript) != "" }

// endsKitSession tells the kit's script from a user's of the same name by where it lies: in a folder named after the
// kit, or beside or just below the folder of its other hook.
func (h handler) endsKitSession(kitFolder string) bool {
	script := filepath.ToSlash(h.script(kitEndScript))
	if script == "" {
		return false
	}
	folder := path.Dir(script)
	return strings.Contains(folder, kitName) || folder == kitFolder || folder == kitFolder+"/hooks"
}

// script returns the argument that is a file of this name, or "".
func (h handler) script(name string) string {
	for _, arg := range h.argv {
		if shell.Base(arg) == name {
			return arg
		}
	}
	return ""
}

// kitFiles looks for rules wherever the kit's hook does.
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

// folderExpander fills in the names by which a hook's command refers to the user's folder and the project's.
func folderExpander(home, project string) *strings.Replacer {
	pairs := []string{"~", home, "$HOME", home, "${HOME}", home}
	for _, variable := range agent.ProjectVariables() {
		pairs = append(pairs, "$"+variable, project, "${"+variable+"}", project)
	}
	return strings.NewReplacer(pairs...)
}
