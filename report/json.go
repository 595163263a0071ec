package report

import (
	"encoding/json"
	"io"
	"math"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
)

// The keys below are a contract: add to them, never change them.

type runJSON struct {
	Version   int                 `json:"versao"`
	Date      string              `json:"data"`
	Totals    totalsJSON          `json:"totais"`
	Weeks     []weekJSON          `json:"semanas"`
	Records   []recordJSON        `json:"registros"`
	Groups    []groupJSON         `json:"grupos"`
	Proposals []approval.Proposal `json:"propostas"`
	Rules     []effect            `json:"regras"`
	Warnings  []text.Warning      `json:"avisos"`
}

type totalsJSON struct {
	Files      int     `json:"arquivos"`
	Projects   int     `json:"projetos"`
	Sessions   int     `json:"sessoes"`
	Commands   int     `json:"comandos"`
	Records    int     `json:"registros"`
	Repeated   int     `json:"grupos_repetidos"`
	Across     int     `json:"grupos_entre_projetos"`
	Recurrence float64 `json:"reincidencia"`
	Outside    int     `json:"sessoes_fora"`
}

type weekJSON struct {
	Monday         string `json:"semana"`
	Lessons        int    `json:"licoes"`
	LessonRepeats  int    `json:"licoes_repetidas"`
	Sessions       int    `json:"sessoes"`
	SessionRepeats int    `json:"sessoes_repetidas"`
}

type recordJSON struct {
	ID      string       `json:"id"`
	Kind    record.Kind  `json:"tipo"`
	Project string       `json:"projeto"`
	File    string       `json:"arquivo"`
	Line    int          `json:"linha"`
	Date    string       `json:"data"`
	Problem string       `json:"problema"`
	Fix     string       `json:"correcao"`
	Rung    record.Rung  `json:"degrau"`
	Group   string       `json:"grupo"`
	Origin  string       `json:"origem,omitempty"`
	Session string       `json:"sessao,omitempty"`
	Command string       `json:"comando,omitempty"`
	Class   record.Class `json:"classe,omitempty"`
	Hidden  bool         `json:"oculto,omitempty"`
}

type groupJSON struct {
	ID          string      `json:"id"`
	Title       string      `json:"titulo"`
	Occurrences int         `json:"ocorrencias"`
	Projects    []string    `json:"projetos"`
	Rung        record.Rung `json:"degrau"`
	Target      record.Rung `json:"alvo"`
	Candidate   bool        `json:"candidato"`
	Points      int         `json:"pontos"`
	Maybe       []string    `json:"talvez"`
	Why         string      `json:"motivo"`
	Remedy      string      `json:"remedio,omitempty"`
	Trap        string      `json:"armadilha,omitempty"`
	Aliases     []string    `json:"apelidos,omitempty"`
	State       string      `json:"estado,omitempty"`
	Test        string      `json:"teste,omitempty"`
}

func state(g *group.Group) string {
	switch {
	case g.Ignored:
		return "ignorado"
	case g.CameBack:
		return "voltou"
	case g.Resolved != nil:
		return "resolvido"
	case g.Shield.Installed:
		return "protegido"
	}
	return ""
}

func recordToJSON(r *record.Record, groupID string) recordJSON {
	fix := r.Fix
	if r.Retry != "" {
		fix = r.Retry
	}
	return recordJSON{r.ID, r.Kind, r.Project, r.File, r.Line, r.Date, r.Problem, fix, r.Rung, groupID, r.Origin, r.Session, r.Command, r.Class, r.Hidden}
}

func (p page) groupToJSON(g *group.Group) groupJSON {
	out := groupJSON{
		ID: g.ID, Title: Title(p.Snapshot, g), Occurrences: g.Count, Projects: g.Projects, Rung: g.Rung, Target: g.Target,
		Candidate: g.Candidate, Points: g.Points.Total(), Maybe: []string{}, Why: p.why(g), Aliases: g.Aliases, State: state(g),
	}
	for _, neighbour := range g.Maybe {
		out.Maybe = append(out.Maybe, neighbour.Group.ID)
	}
	if g.Repeated() {
		out.Remedy = Remedy(p.Snapshot, g)
	}
	if g.Trap != nil {
		out.Trap = g.Trap.ID
	}
	if g.Shield.Proven {
		out.Test = "provado"
	} else if g.Shield.Tested {
		out.Test = "nao-provado"
	}
	return out
}

func encode[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// JSON writes the whole overview.
func JSON(w io.Writer, o *snapshot.Snapshot) error {
	p := page{Snapshot: o}
	out := runJSON{
		Version: 1, Date: o.Today, Records: make([]recordJSON, 0, len(o.Records)), Groups: make([]groupJSON, 0, len(o.Groups)),
		Proposals: append([]approval.Proposal{}, o.Proposals...), Rules: []effect{}, Warnings: append([]text.Warning{}, o.Warnings...),
		Totals: totalsJSON{
			Files: o.Read.LessonFiles + o.Read.Transcripts, Projects: len(o.Folders), Sessions: o.Read.Sessions, Commands: len(o.Commands),
			Records: len(o.Records), Recurrence: math.Round(o.Recurrence.Overall()*1e4) / 1e4, Outside: o.Read.Outside,
		},
	}
	out.Totals.Repeated, out.Totals.Across = o.Repeated()
	for i, lessons := range o.Recurrence.Lessons {
		sessions := o.Recurrence.Sessions[i]
		out.Weeks = append(out.Weeks, weekJSON{lessons.Monday, lessons.Total, lessons.Repeats, sessions.Total, sessions.Repeats})
	}
	groupOf := o.GroupIDs()
	for _, g := range o.Groups {
		out.Groups = append(out.Groups, p.groupToJSON(g))
	}
	for _, r := range o.Records {
		out.Records = append(out.Records, recordToJSON(r, groupOf[r]))
	}
	for _, guard := range o.Guards {
		out.Rules = append(out.Rules, p.effect(guard))
	}
	return encode(w, out)
}

// GroupsJSON writes some groups, each with its records.
func GroupsJSON(w io.Writer, o *snapshot.Snapshot, groups []*group.Group) error {
	type withRecords struct {
		groupJSON
		Records []recordJSON `json:"registros"`
	}
	out := []withRecords{}
	for _, g := range groups {
		entry := withRecords{groupJSON: page{Snapshot: o}.groupToJSON(g)}
		for _, r := range g.Records {
			entry.Records = append(entry.Records, recordToJSON(r, g.ID))
		}
		out = append(out, entry)
	}
	return encode(w, out)
}
