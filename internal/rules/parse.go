package rules

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
)

// backspace is what JSON makes of a \b that was meant as a word boundary.
const backspace = "\b"

// parseFile returns the valid, wanted rules of a file, and warnings about the invalid ones.
func parseFile(path string, data []byte, wanted func(jsonscan.Value) bool) ([]*Compiled, []text.Warning) {
	f := ruleFile{path: path, data: data, line: 1}
	if !needsNoDecoding(data) {
		content := text.Decode(data)
		f.data = []byte(content)
		f.faults = text.EncodingWarnings(path, data, content)
	}
	f.readList(wanted)
	return f.rules, f.faults
}

// needsNoDecoding reports whether data is a list in valid UTF-8, with no byte order mark and no NUL.
func needsNoDecoding(data []byte) bool {
	return bytes.HasPrefix(data, []byte("[")) && bytes.IndexByte(data, 0) < 0 && utf8.Valid(data)
}

type ruleFile struct {
	path   string
	data   []byte
	rules  []*Compiled
	faults []text.Warning

	line    int // the line number at the offset counted
	counted int
}

func (f *ruleFile) readList(wanted func(jsonscan.Value) bool) {
	s := jsonscan.New(f.data)
	first := s.Peek()
	if first == 0 {
		return // an empty file
	}
	if first != '[' {
		f.warn(1, "not a JSON list of rules")
		return
	}
	s.Array(func() {
		start := s.Offset()
		entry := s.Value()
		if !s.Failed() && wanted(entry) {
			f.readEntry(entry, f.lineAt(start))
		}
	})
	if s.Failed() {
		f.warn(text.LineAt(string(f.data), s.Offset()), "not valid JSON; the rules after this point are off")
	}
}

// lineAt returns the line number at an offset. Offsets must not decrease from one call to the next.
func (f *ruleFile) lineAt(offset int) int {
	f.line += bytes.Count(f.data[f.counted:offset], []byte("\n"))
	f.counted = offset
	return f.line
}

func (f *ruleFile) readEntry(entry jsonscan.Value, line int) {
	if entry.Get("portao").Present() {
		return // a proposed gate, not a rule
	}
	rule, err := parseRule(entry)
	if rule.ID == "" {
		rule.ID = fmt.Sprintf("%s:%d", filepath.Base(f.path), line)
	}
	if err != nil {
		f.warn(line, fmt.Sprintf("rule %s: %v", rule.ID, err))
		return
	}
	rule.File = f.path
	rule.Line = line
	f.rules = append(f.rules, Compile(rule))
}

func (f *ruleFile) warn(line int, message string) {
	f.faults = append(f.faults, text.Warning{File: f.path, Line: line, Message: message})
}

// Parse reads one rule that is in no file. It returns what it could read even with an error.
func Parse(entry []byte) (protection.Rule, error) { return parseRule(bytes.TrimSpace(entry)) }

// parseRule returns what it could read even with an error, so that the warning can name the rule.
func parseRule(entry jsonscan.Value) (protection.Rule, error) {
	if !entry.IsObject() {
		return protection.Rule{}, errors.New("it is not a JSON object")
	}
	var d draft
	s := jsonscan.New(entry)
	s.Object(func(key []byte) { d.read(key, &s) })
	if d.Action != "" && d.err == nil {
		d.Action, d.err = protection.ParseAction(string(d.Action))
	}
	switch {
	case d.err != nil:
		return d.Rule, d.err
	case s.Failed():
		return d.Rule, errors.New("not valid JSON")
	case d.hasSwitch && d.IsOnlySwitch():
		return d.Rule, nil
	case d.Action == protection.Rewrite && !d.hasWith && d.If.Disk != protection.PathFromRoot:
		return d.Rule, errors.New("trocar needs por, the text to put in")
	}
	return d.Rule, checkKeys(&d.Rule)
}

// draft is a rule while its keys are being read.
type draft struct {
	protection.Rule
	hasSwitch, hasWith bool
	err                error
}

// read reads the value of a key into the rule. Unknown keys are ignored.
func (d *draft) read(key []byte, s *jsonscan.Scanner) {
	switch string(key) {
	case "id":
		d.ID = d.mustBeText(key, s.Value())
	case "ferramenta":
		d.Tool = d.mustBeText(key, s.Value())
	case "padrao":
		d.Pattern = d.mustBePattern(key, s.Value())
	case "conteudo":
		d.Content = d.mustBePattern(key, s.Value())
	case "erro":
		d.Error = d.mustBePattern(key, s.Value())
	case "inicio":
		d.AtStart = s.Value().True()
	case "exceto":
		d.Except = d.mustBeText(key, s.Value())
	case "mensagem":
		d.Message = d.mustBeText(key, s.Value())
	case "acao":
		d.Action = protection.Action(d.mustBeText(key, s.Value()))
	case "ativo":
		d.hasSwitch = true
		d.Off = string(s.Value()) == "false"
	case "projetos":
		d.Projects = s.Value().Texts()
	case "se":
		d.readConditions(s.Value())
	default:
		d.readRare(key, s)
	}
}

// readRare reads the keys that few rules have.
func (d *draft) readRare(key []byte, s *jsonscan.Scanner) {
	switch string(key) {
	case "quando":
		d.When = d.mustBeText(key, s.Value())
	case "campo":
		d.Field = d.mustBeText(key, s.Value())
	case "pelo_shell":
		d.ViaShell = s.Value().True()
	case "pastas":
		d.Folders = s.Value().Texts()
	case "dita":
		d.Standing = s.Value().True()
	case "por":
		value := s.Value()
		d.With, d.hasWith = d.mustBeText(key, value), value.Present()
	default:
		d.readMetadata(key, s)
	}
}

// readMetadata reads the keys that do not affect matching.
func (d *draft) readMetadata(key []byte, s *jsonscan.Scanner) {
	switch string(key) {
	case "origem":
		d.Origin = s.Value().Text()
	case "culpa":
		d.Blamed = s.Value().Text()
	case "grupo":
		d.Group = s.Value().Text()
	case "aprovado_em":
		d.Approved = s.Value().Text()
	case "aprendido_em":
		d.Learned = s.Value().Texts()
	case "exemplos":
		examples := s.Value()
		d.Examples = protection.Examples{Match: examples.Get("casa").Texts(), Pass: examples.Get("nao_casa").Texts()}
	}
}

func (d *draft) mustBePattern(key []byte, value jsonscan.Value) string {
	source := d.mustBeText(key, value)
	if strings.Contains(source, backspace) {
		d.err = fmt.Errorf(`%s holds a backspace: in JSON, write \\b for a word boundary`, key)
	}
	return source
}

func (d *draft) mustBeText(key []byte, value jsonscan.Value) string {
	if value.Present() && !value.IsString() {
		d.err = fmt.Errorf("%s must be a string", key)
	}
	return value.Text()
}
