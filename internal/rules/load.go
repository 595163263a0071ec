package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/setup/config"
)

// File is the user's rule file in the config folder.
const File = "ganchos.json"

// MoreFiles is the variable that lists further rule files.
const MoreFiles = "AQA_GANCHOS"

// builtIn has no message: the hook takes it from the user's language.
func builtIn() *Rule {
	return Rule{
		ID:      "pkill-f",
		Pattern: `\bpkill(?: [^ ;&|]+)*? (?:-[0-9aceilnoqvwxA]*f[a-zA-Z0-9]*|--full?)(?:[ ;)]|$)`,
		Examples: Examples{
			Match: []string{"pkill -f servidor", "sudo pkill -9 -f x", "pkill --full x"},
			Pass:  []string{"pkill servidor", "pkill node; tail -f log", "pkill -F app.pid"},
		},
	}.Prepared()
}

// Load returns every rule, those switched off included, and what was wrong with
// the others. A later file replaces an earlier one's rule of the same id: the
// built-in first, then AQA_GANCHOS, then the user's own.
func Load(dirs config.Dirs) ([]*Rule, []text.Warning) { return LoadFor(dirs, nil) }

// LoadFor leaves out the rules that need a word that the call lacks. In the
// hook, building fifty rules costs more than all the judging.
func LoadFor(dirs config.Dirs, call *Call) (all []*Rule, faults []text.Warning) {
	all = []*Rule{builtIn()}
	wanted := func(entry jsonscan.Value) bool {
		source := entry.Get("padrao").Text()
		return call == nil || call.mayMatch(source) || slices.ContainsFunc(all, func(old *Rule) bool { return entry.Get("id").Text() == old.ID })
	}
	own := dirs.InConfig(File)
	for _, path := range append(filepath.SplitList(os.Getenv(MoreFiles)), own) {
		if strings.HasPrefix(path, "~") {
			path = fsx.Abs(path)
		}
		if path == "" {
			continue
		}
		if !filepath.IsAbs(path) {
			faults = append(faults, text.Warning{File: path, Message: "ignored: a path in " + MoreFiles + " must be absolute, or a repository could supply rules"})
			continue
		}
		data, err := fsx.Read(path)
		if err != nil {
			if path != own || !errors.Is(err, fs.ErrNotExist) {
				faults = append(faults, text.Warning{File: path, Message: strings.TrimPrefix(err.Error(), path+": ")})
			}
			continue
		}
		found, problems := parse(path, data, wanted)
		faults = append(faults, problems...)
		earlier := len(all)
		for _, rule := range found {
			at := slices.IndexFunc(all[:earlier], func(old *Rule) bool { return old.ID == rule.ID })
			switch {
			case at < 0 && rule.Pattern != "":
				all = append(all, rule)
			case at < 0:
			case rule.Pattern == "": // only a switch
				all[at].Off = rule.Off
			case rule.pattern.Check() == nil:
				all[at] = rule
			default:
				all = append(all, rule) // broken: it is reported, and the one it meant to replace stays
			}
		}
	}
	return all, faults
}

// parse reads a rule file, keeping every wanted entry that makes sense.
func parse(path string, data []byte, wanted func(jsonscan.Value) bool) (all []*Rule, faults []text.Warning) {
	if !bytes.HasPrefix(data, []byte("[")) || bytes.IndexByte(data, 0) >= 0 || !utf8.Valid(data) {
		data = []byte(text.Decode(data))
	}
	s := jsonscan.New(data)
	line, counted := 1, 0
	entry := func() {
		line, counted = line+bytes.Count(data[counted:s.Offset()], []byte("\n")), s.Offset()
		value := s.Value()
		if s.Failed() || !wanted(value) {
			return
		}
		rule, err := parseRule(value)
		if rule.ID == "" {
			rule.ID = fmt.Sprintf("%s:%d", filepath.Base(path), line)
		}
		if err != nil {
			faults = append(faults, text.Warning{File: path, Line: line, Message: fmt.Sprintf("rule %s: %v", rule.ID, err)})
			return
		}
		rule.File, rule.Line = path, line
		all = append(all, rule.Prepared())
	}
	switch s.Peek() {
	case 0:
	case '[':
		s.Array(entry)
	default:
		return nil, []text.Warning{{File: path, Line: 1, Message: "not a JSON list of rules"}}
	}
	if s.Failed() {
		faults = append(faults, text.Warning{File: path, Line: text.LineAt(string(data), s.Offset()), Message: "not valid JSON; the rules after this point are off"})
	}
	return all, faults
}

func parseRule(entry jsonscan.Value) (rule Rule, err error) {
	if !entry.IsObject() {
		return rule, errors.New("it is not a JSON object")
	}
	s := jsonscan.New(entry)
	switched := false
	s.Object(func(key []byte) {
		var field *string
		switch string(key) {
		case "id":
			field = &rule.ID
		case "ferramenta":
			field = &rule.Tool
		case "padrao":
			field = &rule.Pattern
		case "exceto":
			field = &rule.Except
		case "mensagem":
			field = &rule.Message
		case "acao":
			field = (*string)(&rule.Action)
		case "origem":
			rule.Origin = s.Value().Text()
		case "grupo":
			rule.Group = s.Value().Text()
		case "aprovado_em":
			rule.Approved = s.Value().Text()
		case "projetos":
			rule.Projects = s.Value().Texts()
		case "exemplos":
			examples := s.Value()
			rule.Examples = Examples{examples.Get("casa").Texts(), examples.Get("nao_casa").Texts()}
		case "ativo":
			switched, rule.Off = true, string(s.Value()) == "false"
		}
		if field != nil {
			value := s.Value()
			if *field = value.Text(); value.Present() && !value.IsString() {
				err = fmt.Errorf("%s must be a string", key)
			}
		}
	})
	switch {
	case err != nil:
	case s.Failed():
		err = errors.New("not valid JSON")
	case rule.Pattern == "" && !switched:
		err = errors.New("it has no padrao")
	case strings.Contains(rule.Pattern, "\b"):
		err = errors.New(`padrao holds a backspace: in JSON, write \\b for a word boundary`)
	case rule.Action != "":
		rule.Action, err = ParseAction(string(rule.Action))
	}
	return rule, err
}
