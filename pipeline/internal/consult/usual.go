package consult

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

const (
	latestCalls = 3000 // of a project, from which its usual ones are counted
	usualShown  = 50
	headWords   = 3
)

// usualCalls counts how a project's commands start, and which of its files are edited. A rule that the user asked for
// must name the project's own commands and files, which their messages seldom do.
type usualCalls struct{ commands, files map[string]int }

func (m State) usualIn(folder string) usualCalls {
	usual := usualCalls{commands: map[string]int{}, files: map[string]int{}}
	for _, call := range m.latestIn(folder, m.Commands) {
		for _, step := range rules.NewCommandFor(call.Tool, call.Text, call.Cwd, m.Wrappers).Steps() {
			if head := headOf(step); head != "" {
				usual.commands[head]++
			}
		}
	}
	for _, edit := range m.latestIn(folder, m.Edits) {
		for file := range strings.SplitSeq(edit.Text, "\n") {
			file = rules.Resolve(edit.Cwd, file)
			if fsx.Within(file, folder) {
				usual.files[globOf(strings.TrimLeft(file[len(folder):], "/"))]++
			}
		}
	}
	return usual
}

func (m State) latestIn(folder string, calls []record.Command) (latest []*record.Command) {
	if folder == "" {
		return nil
	}
	for i := range calls {
		if c := &calls[i]; c.Outcome == record.Worked && m.Folders[c.Project] == folder && m.maySendFrom(c.Project) {
			latest = append(latest, c)
		}
	}
	slices.SortStableFunc(latest, func(a, b *record.Command) int { return cmp.Compare(b.Time, a.Time) })
	return latest[:min(len(latest), latestCalls)]
}

var subcommand = regexp.MustCompile(`^[a-z][a-z:_-]*$`)

// headOf returns a command's program and subcommands, or "" if it only reads, prints or moves files.
func headOf(call shell.Call) string {
	program := call.Program()
	if program == "" || shell.OnlyReads(program) || shell.FileTools.Has(program) || call.ChangesFolder() {
		return ""
	}
	head := []string{program}
	for _, word := range call.Argv()[1:] {
		if len(head) == headWords || !subcommand.MatchString(word) {
			break
		}
		head = append(head, word)
	}
	return strings.Join(head, " ")
}

// globOf returns a file of the root as it is, and any other as its first folder and its ending.
func globOf(file string) string {
	top, _, isDeeper := strings.Cut(file, "/")
	if !isDeeper {
		return file
	}
	return top + "/**/*" + path.Ext(file)
}

func (u usualCalls) write(p *questionText) {
	for _, part := range []struct {
		heading string
		counts  map[string]int
	}{{"comandos", u.commands}, {"arquivos", u.files}} {
		commonest := slices.SortedFunc(maps.Keys(part.counts), func(a, b string) int {
			return cmp.Or(part.counts[b]-part.counts[a], cmp.Compare(a, b))
		})
		var listed []string
		for _, each := range commonest[:min(len(commonest), usualShown)] {
			listed = append(listed, quoted(clean(each, nameLimit))+" "+strconv.Itoa(part.counts[each]))
		}
		if listed != nil {
			p.heading(part.heading)
			p.line(strings.Join(listed, ", "))
		}
	}
}
