package report

import (
	"cmp"
	"encoding/json"
	"io"
	"math"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// JSON writes the whole snapshot.
func JSON(w io.Writer, s *snapshot.Snapshot) error {
	out := runJSON{
		Version:   jsonVersion,
		Date:      s.Today,
		Totals:    totalsToJSON(s),
		Weeks:     weeksToJSON(s.Recurrence),
		Records:   make([]recordJSON, 0, len(s.Records)),
		Groups:    make([]groupJSON, 0, len(s.Groups)),
		Proposals: neverNull(s.Proposals),
		Rules:     make([]guardJSON, 0, len(s.Guards)),
		Warnings:  neverNull(s.Warnings),
	}
	groupOf := s.GroupIDs()
	for _, r := range s.Records {
		out.Records = append(out.Records, recordToJSON(r, groupOf[r]))
	}
	for _, g := range s.Groups {
		out.Groups = append(out.Groups, groupToJSON(s, g))
	}
	for _, guard := range s.Guards {
		out.Rules = append(out.Rules, guardToJSON(guard))
	}
	return encode(w, out)
}

// GroupsJSON writes some groups, each with its records.
func GroupsJSON(w io.Writer, s *snapshot.Snapshot, groups []*group.Group) error {
	out := make([]groupWithRecordsJSON, 0, len(groups))
	for _, g := range groups {
		entry := groupWithRecordsJSON{groupJSON: groupToJSON(s, g)}
		for _, r := range g.Records {
			entry.Records = append(entry.Records, recordToJSON(r, g.ID))
		}
		out = append(out, entry)
	}
	return encode(w, out)
}

func encode[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// neverNull makes an empty list print as [].
func neverNull[T any](list []T) []T { return append([]T{}, list...) }

func totalsToJSON(s *snapshot.Snapshot) totalsJSON {
	const fourPlaces = 1e4
	repeated, across := s.Repeated()
	return totalsJSON{
		Files:      s.Read.LessonFiles + s.Read.Transcripts,
		Projects:   len(s.Folders),
		Sessions:   s.Read.Sessions,
		Commands:   len(s.Commands),
		Records:    len(s.Records),
		Repeated:   repeated,
		Across:     across,
		Recurrence: math.Round(s.Recurrence.Overall()*fourPlaces) / fourPlaces,
		Outside:    s.Read.Outside,

		UnreadMessages: s.Unread.Messages,
		UnreadLessons:  s.Unread.Lessons,
	}
}

func weeksToJSON(recurrence group.Recurrence) []weekJSON {
	var weeks []weekJSON
	for i, lessons := range recurrence.Lessons {
		sessions := recurrence.Sessions[i]
		weeks = append(weeks, weekJSON{
			Monday:         lessons.Monday,
			Lessons:        lessons.Total,
			LessonRepeats:  lessons.Repeats,
			Sessions:       sessions.Total,
			SessionRepeats: sessions.Repeats,
		})
	}
	return weeks
}

func recordToJSON(r *record.Record, groupID string) recordJSON {
	return recordJSON{
		ID:      r.ID,
		Kind:    r.Kind,
		Project: r.Project,
		File:    r.File,
		Line:    r.Line,
		Date:    r.Date,
		Problem: r.Problem,
		Fix:     cmp.Or(r.Retry, r.Fix),
		Rung:    r.Rung,
		Group:   groupID,
		Origin:  r.Origin,
		Session: r.Session,
		Command: r.Command,
		Class:   r.Class,
		Hidden:  r.Hidden,
	}
}

func groupToJSON(s *snapshot.Snapshot, g *group.Group) groupJSON {
	out := groupJSON{
		ID:          g.ID,
		Title:       group.Title(s.Language, g),
		Occurrences: g.Count,
		Said:        g.Said,
		Projects:    g.Projects,
		Rung:        g.Rung,
		Target:      g.Target,
		Candidate:   g.Candidate,
		Points:      g.Points.Total(),
		Maybe:       []string{},
		Why:         page{Snapshot: s}.why(g),
		Aliases:     g.Aliases,
		State:       state(g),
		ByModel:     g.Why.Model || g.Card != nil,
	}
	for _, neighbour := range g.Maybe {
		out.Maybe = append(out.Maybe, neighbour.Group.ID)
	}
	if g.Repeated() {
		out.Remedy = Remedy(s, g)
	}
	if g.Candidate {
		out.Mechanism = s.Mechanism(g)
	}
	if g.Trap != nil {
		out.Trap = g.Trap.ID
	}
	if len(g.Shield.Proofs) > 0 {
		out.Open = g.OpenProjects()
	}
	if g.Shield.Proven {
		out.Test = "provado"
	} else if g.Shield.Tested {
		out.Test = "nao-provado"
	}
	return out
}

func guardToJSON(guard snapshot.Guard) guardJSON {
	return guardJSON{
		Rule:    guard.Rule.ID,
		Verdict: guard.Verdict,
		Since:   guard.Since,
		Before:  guard.Before,
		After:   guard.After,
		Blocks:  guard.Blocks,
		Cause:   guard.Cause,
		Lifts:   guard.Lifts,
		Leaks:   len(guard.Leaks),
		Action:  string(guard.Rule.Does()),
		Change:  guard.Change,

		Unprotected: guard.Unprotected,
	}
}

// RetroJSON writes a session's review as data.
func RetroJSON(w io.Writer, r *snapshot.Retro, ask bool) error {
	p := retroPage(r)
	out := retroJSON{
		Version:     jsonVersion,
		File:        r.File,
		Request:     r.Request,
		RequestLine: r.RequestLine,
		Corrections: p.findingsToJSON(record.Correction),
		Errors:      p.findingsToJSON(record.Error),
		Deviations:  p.findingsToJSON(record.Deviation),
		Warnings:    neverNull(r.Warnings),
	}
	if ask {
		out.Question = p.question()
	}
	return encode(w, out)
}

func (p review) findingsToJSON(kind record.Kind) []findingJSON {
	all := []findingJSON{}
	for _, f := range p.findings(kind) {
		first := f.Records[0]
		entry := findingJSON{
			ID:      first.ID,
			File:    first.File,
			Line:    first.Line,
			Text:    first.Problem,
			Command: first.Command,
			Rung:    f.Rung,
			Lesson:  p.lessonCommand(f),
		}
		for _, r := range f.Records {
			entry.Lines = append(entry.Lines, r.Line)
		}
		all = append(all, entry)
	}
	return all
}
