package cluster

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const today = "2026-12-25"

func lesson(project, date, problem, fix string) *record.Record {
	return &record.Record{
		ID:      project + date + problem,
		Kind:    record.Lesson,
		Project: project,
		Date:    date,
		Problem: problem,
		Fix:     fix,
	}
}

func failed(session, project, date, message string) *record.Record {
	return &record.Record{
		ID:        session + date + message,
		Kind:      record.Error,
		Class:     record.Unclear,
		Session:   session,
		Project:   project,
		Date:      date,
		Problem:   message,
		Signature: message,
	}
}

func trapped(session, project, date, trap, subject string) *record.Record {
	r := failed(session, project, date, trap+":"+subject)
	r.Class = record.Habit
	r.Trap = trap
	r.Subject = subject
	return r
}

func groupsOf(records []*record.Record, options Options) []*group.Group {
	return groupAgain(records, &options)
}

// groupAgain groups the records, and stores the identities in options for the next run.
func groupAgain(records []*record.Record, options *Options) (groups []*group.Group) {
	groups, options.Identities = Group(WithRungs(records, nil), *options)
	return groups
}

func ranked(known *group.Identities, records ...*record.Record) []*group.Group {
	known = cmp.Or(known, &group.Identities{})
	var groups []*group.Group
	groups, *known = Group(WithRungs(records, nil), Options{Identities: *known})
	return Rank(groups, nil, nil, today)
}

func TestNoStageChangesItsInput(t *testing.T) {
	given := func() []*record.Record {
		return []*record.Record{
			lesson(
				"a",
				"2026-11-01",
				"porta ocupada",
				"escrever um teste",
			),
			lesson("b", "2026-11-02", "porta em uso", ""),
		}
	}
	records, known := given(), group.Identities{}.Clone()
	groups, _ := Group(WithRungs(records, nil), Options{Identities: known})
	before := *groups[0]
	first := Rank(groups, map[string]group.Shield{before.ID: {Reminded: true}}, nil, today)[0]
	if !reflect.DeepEqual(records, given()) || len(known.OfRecord) > 0 || !reflect.DeepEqual(*groups[0], before) {
		t.Error("the records, the identities or the groups changed")
	}
	if !first.Candidate || first.Rung != record.Checklist {
		t.Errorf("a reminder must raise a group to the checklist, and leave it a candidate: %+v", first)
	}
}

func TestDefaultThresholdIsThatOfTheSettings(t *testing.T) {
	if got := (Options{}).withDefaults().Threshold; got != config.DefaultThreshold {
		t.Errorf("got %v, want %v", got, config.DefaultThreshold)
	}
}

func TestThresholdDecides(t *testing.T) {
	records := []*record.Record{lesson("a", "", "zebra girafa", ""), lesson("b", "", "zebra lontra", "")}
	for threshold, want := range map[float64]int{0.1: 1, 0.9: 2} {
		if got := len(groupsOf(records, Options{Threshold: threshold})); got != want {
			t.Errorf("at %v: %d groups, want %d", threshold, got, want)
		}
	}
}

func TestSameMistakeInOtherWords(t *testing.T) {
	for _, c := range []struct {
		a, b *record.Record
		same bool
	}{
		{
			lesson("a", "", "upload travou esperando a resposta do servidor", "timeout na requisição"),
			lesson("b", "", "the upload hung waiting for the server's response", "set a request timeout"),
			true,
		},
		{
			lesson("a", "", "assinatura do webhook recusada", "validar o corpo cru"),
			lesson("b", "", "asinatura do webhook recusada", "usar o corpo cru"),
			true,
		},
		{
			lesson("a", "", "o script falhou depois do ajuste", "corrigir o arquivo"),
			lesson("b", "", "o teste falhou depois da troca", "corrigir o script"),
			false,
		},
		{
			lesson("a", "", "porta 80 ocupada no deploy do site", "trocar"),
			lesson("a", "", "git add -A no deploy do site", "trocar"),
			false,
		},
		{
			lesson("a", "", "deu `vault sealed: quorum missing` na subida", "destravar"),
			failed("s", "b", "", "error: vault sealed: quorum missing"),
			true,
		},
		{
			failed("s", "a", "", "error: could not parse the file a.yaml here"),
			failed("t", "a", "", "error: could not parse the file b.yaml here"),
			true,
		},
		{
			failed("s", "a", "", "error: the required key is missing: host"),
			failed("t", "a", "", "error: the required key is missing: port"),
			false,
		},
	} {
		if same := len(ranked(nil, c.a, c.b)) == 1; same != c.same {
			t.Errorf("%q and %q: joined = %v", c.a.Problem, c.b.Problem, same)
		}
	}
}

func TestAcrossKinds(t *testing.T) {
	port := func(session, project, date string) *record.Record {
		r := trapped(session, project, date, "porta-ocupada", "")
		r.Problem = "EADDRINUSE"
		return r
	}
	correction := lesson("c", "2026-11-20", "de novo a porta ocupada", "")
	correction.Kind = record.Correction
	correction.Session = "s3"
	groups := ranked(nil, lesson("a", "2026-11-06", "porta ocupada", "outra"),
		port("s1", "a", "2026-11-06"), port("s2", "b", "2026-11-10"), port("s2", "b", "2026-11-11"), correction)
	g := groups[0]
	if len(groups) != 1 || g.Count != 3 {
		t.Errorf("%d groups, the first of %d", len(groups), g.Count)
	}
	if g.Written != "2026-11-06" || g.SinceWritten != 2 || g.Points.Written != 8 {
		t.Errorf("written on %s, %d since, %d points", g.Written, g.SinceWritten, g.Points.Written)
	}
}

func TestCandidates(t *testing.T) {
	const problem, strong = "índice perdia linhas com duas gravações", "flock na gravação"
	for name, c := range map[string]struct {
		records []*record.Record
		rung    record.Rung
		want    bool
	}{
		"an incident": {
			[]*record.Record{
				lesson("a", "2026-01-01", problem, "cuidado"),
			},
			record.Text, false,
		},
		"a tie takes the weaker": {
			[]*record.Record{
				lesson("a", "2026-01-01", problem, "cuidado"),
				lesson("a", "2026-01-02", problem, strong),
			},
			record.Text, true,
		},
		"fixed well, on one day": {
			[]*record.Record{
				lesson("a", "2026-01-01", problem, strong),
				lesson("a", "2026-01-01", problem+" juntas", strong),
			},
			record.Architecture, false,
		},
		"back after a strong fix": {
			[]*record.Record{
				lesson("a", "2026-01-01", problem, strong),
				lesson("a", "2026-02-01", problem, strong),
			},
			record.Architecture, true,
		},
		"a fix protects one project": {
			[]*record.Record{
				lesson("a", "2026-01-01", problem, strong),
				lesson("b", "2026-01-01", problem, strong),
			},
			record.Architecture, true,
		},
	} {
		g := ranked(nil, c.records...)[0]
		if g.Candidate != c.want || g.Rung != c.rung || g.Count != len(c.records) {
			t.Errorf("%s: candidate %v on %s, %d×", name, g.Candidate, g.Rung, g.Count)
		}
	}
}

func TestWeeklyRecurrence(t *testing.T) {
	var records []*record.Record
	for _, date := range []string{
		"2026-08-01", "2026-10-05", "2026-12-07", "2026-12-14", "2026-12-20", "2026-12-21", "2027-01-01",
	} {
		records = append(records, lesson("a", date, "porta ocupada", ""))
	}
	r := Measure(ranked(nil, append(records, lesson("a", "2026-12-15", "logo borrado", ""))...), today)
	var got []string
	for _, week := range r.Lessons {
		if week.Total > 0 {
			got = append(got, fmt.Sprint(week))
		}
	}
	const want = "{2026-10-05 1 0} {2026-12-07 1 0} {2026-12-14 3 2} {2026-12-21 1 1}"
	if strings.Join(got, " ") != want || r.Overall() != 7.0/8 {
		t.Errorf("got %v and %v", got, r.Overall())
	}
}

func TestOrderDoesNotMatterAndIDsLast(t *testing.T) {
	var records []*record.Record
	for i := range 300 {
		date := fmt.Sprintf("2026-10-%02d", 1+i%28)
		problem := fmt.Sprintf("tema%c assunto%c caso%d", 'a'+i%20, 'a'+i%10, i)
		records = append(records, lesson(fmt.Sprint("p", i%7), date, problem, "nada"))
	}
	summary := func(groups []*group.Group) (lines []string) {
		for _, g := range groups {
			lines = append(lines, fmt.Sprint(g.ID, g.Count))
		}
		return lines
	}
	known := &group.Identities{}
	want := summary(ranked(known, records...))
	random := rand.New(rand.NewPCG(1, 1))
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	if got := summary(ranked(nil, records...)); !slices.Equal(got, want) {
		t.Error("another order gave other groups")
	}
	first := lesson("a", "2026-11-01", "porta ocupada", "")
	id := ranked(known, first)[0].ID
	if got := ranked(known, first, lesson("b", "2020-01-01", "porta em uso", ""))[0].ID; got != id {
		t.Errorf("an older member changed the id from %s to %s", id, got)
	}
}

func TestLessonsFindTheErrorsThatTheySpeakOf(t *testing.T) {
	missing := trapped("s", "a", "", "programa-ausente", "jq")
	subcommand := trapped("s", "a", "", "subcomando-inexistente", "gh lsit")
	subcommand.Command = "gh lsit"
	for _, c := range []struct {
		problem, evidence string
		failure           *record.Record
		want              bool
	}{
		{"faltava o jq", "", missing, true},
		{"o jq reordenou as chaves", "", missing, false},
		{"digitei gh lsit", "", subcommand, true},
		{"digitei só lsit", "", subcommand, false},
		{"outras palavras", missing.ID, missing, true},
	} {
		written := lesson("b", "", c.problem, "")
		written.Evidence = c.evidence
		groups := ranked(nil, written, c.failure)
		if joined := len(groups) == 1; joined != c.want || groups[0].Why.Quoted != c.want {
			t.Errorf("%q: joined = %v, why = %+v", c.problem, joined, groups[0].Why)
		}
	}
}

func TestALessonDoesNotChainErrors(t *testing.T) {
	groups := ranked(nil, lesson("a", "", "faltava o jq e faltava o yq", ""),
		trapped("s", "a", "", "programa-ausente", "jq"), trapped("t", "a", "", "programa-ausente", "yq"))
	if len(groups) != 2 {
		t.Errorf("%d groups, want 2", len(groups))
	}
}

func TestOrdinaryWorkStaysInItsProject(t *testing.T) {
	var records []*record.Record
	for i, project := range []string{"a", "a", "b"} {
		r := failed(fmt.Sprint(i), project, "", "FAIL TestSum")
		r.Class = record.Work
		records = append(records, r)
	}
	if groups := ranked(nil, records...); len(groups) != 2 || groups[0].Count != 2 || groups[0].Worthwhile {
		t.Errorf("%d groups, the first %+v", len(groups), groups[0])
	}
}
