package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/lessons"
	"jardim/internal/read/shell"
)

// summary is a finding's lines and what it says, as plain text.
func (p page) summary(session string, f snapshot.Finding) (where, what string) {
	var lines []string
	for _, r := range f.Records {
		line := strconv.Itoa(r.Line)
		if r.File != session {
			line = filepath.Base(r.File) + ":" + line
		}
		lines = append(lines, line)
	}
	first := f.Records[0]
	switch what = shorten(first.Problem, 2*quoteLimit); {
	case first.Kind == record.Deviation:
		what = Title(p.Snapshot, f.Group) + ": " + what
	case first.Culprit != "":
		what = fmt.Sprintf("%d× `%s` → %s", len(f.Records), text.Cut(strings.ReplaceAll(first.Culprit, "`", "'"), quoteLimit/2), what)
	case first.Kind == record.Error:
		what = fmt.Sprintf("%d× %s: %s", len(f.Records), first.Tool, what)
	}
	return p.t("retro.lines", len(lines), some(lines, 12)), text.Line(what)
}

// lessonCommand is the `jardim licao` that writes a finding down.
func (p page) lessonCommand(f snapshot.Finding) string {
	first := f.Records[0]
	problem := text.Cut(first.Problem, quoteLimit)
	if f.Group.Named || first.Kind == record.Deviation {
		problem = Title(p.Snapshot, f.Group)
	}
	fix := p.trapRemedy(f.Group)
	if r := retried(f.Group); r != nil {
		fix = "`" + r.Retry + "`"
	}
	return text.Line(shell.Join("jardim", "licao", "--evidencia", first.Place(), "--problema", problem, "--correcao", cmp.Or(fix, p.t("retro.fix"))))
}

func (p page) question(r *snapshot.Retro) string {
	lines := []string{p.t("retro.question"), "", text.Line(r.File)}
	for _, f := range r.Findings {
		where, what := p.summary(r.File, f)
		lines = append(lines, fmt.Sprintf("- %s, %s: %s", p.t("kind."+string(f.Records[0].Kind)), text.Line(where), what))
	}
	return strings.Join(lines, "\n")
}

// Retro returns the review of one session. ask adds a request for the agent.
func Retro(r *snapshot.Retro, ask bool) []byte {
	p := page{Snapshot: r.Overview}
	request := p.t("retro.no-request")
	if r.Request != "" {
		request = p.t("retro.lines", 1, r.RequestLine) + ": " + escape(shorten(r.Request, 4*quoteLimit))
	}
	items := map[record.Kind][]string{}
	for _, f := range r.Findings {
		where, what := p.summary(r.File, f)
		var details []string
		if remedy := p.trapRemedy(f.Group); remedy != "" {
			details = append(details, p.t("remedy", escape(remedy)))
		}
		if fixed := retried(f.Group); fixed != nil {
			details = append(details, p.t("retry", code(fixed.Culprit), code(fixed.Retry)))
		}
		kind := f.Records[0].Kind
		items[kind] = append(items[kind], fmt.Sprintf("%s: %s · %s%s", escape(where), escape(what), p.t("retro.rung", f.Rung), indent(bullets(append(details, code(p.lessonCommand(f)))))))
	}
	if len(r.Findings) == 0 {
		request = paragraphs(request, p.t("retro.none"))
	}
	sections := []section{
		{p.t("retro.request"), request}, {p.t("retro.corrections"), bullets(items[record.Correction])},
		{p.t("retro.errors"), bullets(items[record.Error])}, {p.t("retro.deviations"), bullets(items[record.Deviation])},
	}
	if ask {
		sections = append(sections, section{p.t("retro.ask"), fence("text", p.question(r))})
	}
	return document(lessons.ReportMark+"retro -->\n"+paragraphs("# "+p.t("retro", escape(strings.Join(slices.Sorted(maps.Keys(r.Folders)), ", "))), code(r.File)), sections...)
}

// RetroJSON writes the same review as data.
func RetroJSON(w io.Writer, r *snapshot.Retro, ask bool) error {
	type finding struct {
		ID      string      `json:"id"`
		File    string      `json:"arquivo"`
		Line    int         `json:"linha"`
		Lines   []int       `json:"linhas"`
		Text    string      `json:"texto"`
		Command string      `json:"comando,omitempty"`
		Rung    record.Rung `json:"degrau"`
		Lesson  string      `json:"licao"`
	}
	p := page{Snapshot: r.Overview}
	found := map[record.Kind][]finding{record.Correction: {}, record.Error: {}, record.Deviation: {}}
	for _, f := range r.Findings {
		first := f.Records[0]
		entry := finding{first.ID, first.File, first.Line, nil, first.Problem, first.Command, f.Rung, p.lessonCommand(f)}
		for _, each := range f.Records {
			entry.Lines = append(entry.Lines, each.Line)
		}
		found[first.Kind] = append(found[first.Kind], entry)
	}
	question := ""
	if ask {
		question = p.question(r)
	}
	return encode(w, struct {
		Version     int            `json:"versao"`
		File        string         `json:"arquivo"`
		Request     string         `json:"pedido"`
		RequestLine int            `json:"linha_pedido"`
		Corrections []finding      `json:"correcoes"`
		Errors      []finding      `json:"erros"`
		Deviations  []finding      `json:"desvios"`
		Question    string         `json:"pergunta,omitempty"`
		Warnings    []text.Warning `json:"avisos"`
	}{1, r.File, r.Request, r.RequestLine, found[record.Correction], found[record.Error], found[record.Deviation], question, append([]text.Warning{}, r.Warnings...)})
}
