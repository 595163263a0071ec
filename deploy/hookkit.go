package deploy

import (
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/read/shell"
)

// The kit's hook, its file of rules, and the variable that names more of them.
const (
	kitHookScript    = "gancho.py"
	kitRulesFile     = "ganchos.json"
	kitRulesVariable = "AQA_GANCHOS"
)

// Kit returns the path of the kit's gancho.py, if it is installed, and the rule files that exist for it.
func (s *Settings) Kit(home, project string) (script string, ruleFiles []string) {
	for _, h := range slices.Backward(s.handlers()) {
		if h.isKits() {
			return h.kitFiles(home, project)
		}
	}
	return "", nil
}

// RemoveKit takes the kit's hook out.
func (s *Settings) RemoveKit() { s.remove(handler.isKits) }

func (h handler) isKits() bool { return h.kitScript() != "" }

func (h handler) kitScript() string {
	for _, arg := range h.argv {
		if shell.Base(arg) == kitHookScript {
			return arg
		}
	}
	return ""
}

// kitFiles looks for rules wherever the kit's hook does.
func (h handler) kitFiles(home, project string) (script string, ruleFiles []string) {
	expand := folderExpander(home, project)
	script = expand.Replace(h.kitScript())
	folder := filepath.Dir(script)
	places := []string{
		filepath.Join(folder, kitRulesFile),
		filepath.Join(filepath.Dir(folder), kitRulesFile),
		filepath.Join(home, ".config", "agente-que-aprende", kitRulesFile),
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
