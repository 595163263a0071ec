package report

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/lessons"
	"jardim/internal/read/shell"
)

// Retro returns the review of one session. ask adds a request for the agent.
func Retro(r *snapshot.Retro, ask bool) []byte {
	p := retroPage(r)
	projects := strings.Join(slices.Sorted(maps.Keys(r.Folders)), ", ")
	head := lessons.ReportMark + "retro -->\n" + paragraphs("# "+p.t("retro", escape(projects)), code(r.File))
	sections := []section{
		{p.t("retro.request"), p.request()},
		{p.t("retro.corrections"), p.list(record.Correction)},
		{p.t("retro.errors"), p.list(record.Error)},
		{p.t("retro.deviations"), p.list(record.Deviation)},
	}
	if ask {
		sections = append(sections, section{p.t("retro.ask"), fence("text", p.question())})
	}
	return document(head, sections...)
}

// review writes about one session.
type review struct {
	page
	retro *snapshot.Retro
}

func retroPage(r *snapshot.Retro) review { return review{page: page{Snapshot: r.Snapshot}, retro: r} }

func (p review) findings(kind record.Kind) []snapshot.Finding {
	return slices.DeleteFunc(slices.Clone(p.retro.Findings), func(f snapshot.Finding) bool {
		return f.Records[0].Kind != kind
	})
}

func (p review) request() string {
	request := p.t("retro.no-request")
	if p.retro.Request != "" {
		words := group.Shorten(p.retro.Request, 4*group.QuoteLimit)
		request = p.t("retro.lines", 1, p.retro.RequestLine) + ": " + escape(words)
	}
	if len(p.retro.Findings) == 0 {
		return paragraphs(request, p.t("retro.none"))
	}
	return request
}

func (p review) list(kind record.Kind) string {
	var items []string
	for _, f := range p.findings(kind) {
		line := fmt.Sprintf("%s: %s · %s", escape(p.where(f)), escape(p.what(f)), p.t("retro.rung", f.Rung))
		items = append(items, line+indent(bullets(p.advice(f))))
	}
	return bullets(items)
}

func (p review) advice(f snapshot.Finding) []string {
	var lines []string
	if remedy := group.TrapRemedy(p.Language, f.Group); remedy != "" {
		lines = append(lines, p.t("remedy", escape(remedy)))
	}
	if r := f.Group.Retried(); r != nil {
		lines = append(lines, p.t("retry", code(r.Culprit), code(r.Retry)))
	}
	return append(lines, code(p.lessonCommand(f)))
}

// where lists a finding's lines, with the file if it is a subagent's.
func (p review) where(f snapshot.Finding) string {
	const shown = 12
	var lines []string
	for _, r := range f.Records {
		line := strconv.Itoa(r.Line)
		if r.File != p.retro.File {
			line = filepath.Base(r.File) + ":" + line
		}
		lines = append(lines, line)
	}
	return p.t("retro.lines", len(lines), some(lines, shown))
}

// what is a finding as plain text on one line.
func (p review) what(f snapshot.Finding) string {
	first := f.Records[0]
	what := group.Shorten(first.Problem, 2*group.QuoteLimit)
	switch {
	case first.Kind == record.Deviation:
		what = group.Title(p.Language, f.Group) + ": " + what
	case first.Culprit != "":
		what = fmt.Sprintf("%d× %s → %s", len(f.Records), group.Span(first.Culprit, group.QuoteLimit/2), what)
	case first.Kind == record.Error:
		what = fmt.Sprintf("%d× %s: %s", len(f.Records), first.Tool, what)
	}
	return text.Line(what)
}

// lessonCommand is the `jardim licao` that writes a finding down.
func (p review) lessonCommand(f snapshot.Finding) string {
	first := f.Records[0]
	problem := text.Cut(first.Problem, group.QuoteLimit)
	if f.Group.Named || first.Kind == record.Deviation {
		problem = group.Title(p.Language, f.Group)
	}
	fix := cmp.Or(group.TrapRemedy(p.Language, f.Group), p.t("retro.fix"))
	if r := f.Group.Retried(); r != nil {
		fix = "`" + r.Retry + "`"
	}
	command := shell.Join("jardim", "licao", "--evidencia", first.Place(), "--problema", problem, "--correcao", fix)
	return text.Line(command)
}

func (p review) question() string {
	lines := []string{p.t("retro.question"), "", text.Line(p.retro.File)}
	for _, f := range p.retro.Findings {
		lines = append(lines, fmt.Sprintf("- %s, %s: %s", p.kind(f.Records[0]), text.Line(p.where(f)), p.what(f)))
	}
	return strings.Join(lines, "\n")
}
