package approval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

const today = "2026-03-02"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newProposals(t *testing.T, ruleFile string) Proposals {
	t.Helper()
	t.Setenv(rules.MoreFiles, "")
	pending := Proposals{Dirs: config.Dirs{Config: t.TempDir(), Data: t.TempDir()}}
	must(t, os.WriteFile(pending.Dirs.InConfig(rules.File), []byte(ruleFile), 0o600))
	return pending
}

// compact returns a file without its blanks.
func compact(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return strings.Join(strings.Fields(string(content)), "")
}

func proposals(ids ...string) []protection.Proposal {
	var all []protection.Proposal
	for _, id := range ids {
		all = append(all, protection.Proposal{Rule: protection.Rule{ID: id, Pattern: "run-" + id}})
	}
	return all
}

func wantStates(t *testing.T, pending Proposals, want string) []Status {
	t.Helper()
	statuses, _, err := pending.Statuses(nil)
	must(t, err)
	var states []string
	for _, status := range statuses[2:] { // after the built-in rules
		states = append(states, status.ID+":"+status.State)
	}
	if got := strings.Join(states, " "); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	return statuses[2:]
}

func TestOfferReplacesOnlyItsOwnScope(t *testing.T) {
	pending := newProposals(t, "[]")
	must(t, pending.Offer("work", proposals("a", "b")))
	must(t, pending.Offer("home", proposals("c")))
	must(t, pending.Offer("home", proposals("b", "d")))
	wantStates(t, pending, "a:proposta b:proposta d:proposta")
	must(t, pending.Clear())
	if got := compact(t, pending.Dirs.InData(pendingFile)); got != "[]" {
		t.Errorf("cleared to %s", got)
	}
}

func TestDamagedProposalsAreWrittenAgain(t *testing.T) {
	pending := newProposals(t, "[]")
	must(t, os.WriteFile(pending.Dirs.InData(pendingFile), []byte("[{"), 0o600))
	if _, err := pending.Pending(); err == nil {
		t.Error("the damage went unreported")
	}
	must(t, pending.Offer("", proposals("a")))
	wantStates(t, pending, "a:proposta")
}

func TestDecisions(t *testing.T) {
	pending := newProposals(t, "[]")
	must(t, pending.Offer("", proposals("a", "b")))
	for range 2 { // deciding again changes nothing
		must(t, approveID(pending, "a"))
		must(t, rejectID(pending, "b"))
		wantStates(t, pending, "a:ativa b:rejeitada")
	}
	must(t, pending.Switch("a", false))
	must(t, approveID(pending, "b"))
	if got := wantStates(t, pending, "a:desligada b:ativa")[1].Approved; got != today {
		t.Errorf("approved on %q", got)
	}
	must(t, pending.Switch("a", true))
	wantStates(t, pending, "a:ativa b:ativa")

	for want, err := range map[string]error{
		"is a rule already":   rejectID(pending, "a"),
		"no proposal or rule": approveID(pending, "z"),
		"no rule has the id":  pending.Switch("z", false),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIsDecided(t *testing.T) {
	existing := []*protection.Rule{{ID: "a", Pattern: "pa", Group: "ga"}}
	rejected := []Rejection{{ID: "b", Pattern: "pb", Group: "gb"}, {ID: "c", Pattern: "pc"}}
	for _, c := range []struct {
		rule protection.Rule
		want bool
	}{
		{protection.Rule{ID: "a"}, true},
		{protection.Rule{Pattern: "pa"}, true},
		{protection.Rule{Group: "ga"}, false},
		{protection.Rule{ID: "b"}, true},
		{protection.Rule{Pattern: "pb"}, true},
		{protection.Rule{Group: "gb"}, true},
		{protection.Rule{ID: "new", Pattern: "new"}, false},
	} {
		if NewDecided(existing, rejected).Has(&c.rule) != c.want {
			t.Errorf("%+v does not hold", c)
		}
	}
}

func TestSwitch(t *testing.T) {
	for _, c := range []struct {
		id            string
		on            bool
		before, after string
	}{
		{"a", false, `[{"id":"a","padrao":"x"}]`, `[{"id":"a","padrao":"x","ativo":false}]`},
		{"a", false, `[{"id":"a","ativo":true}]`, `[{"id":"a","ativo":false}]`},
		{"a", true, `[{"id":"a","padrao":"x","ativo":false}]`, `[{"id":"a","padrao":"x"}]`},
		{"a", true, `[{"id":"a","padrao":"x"}]`, `[{"id":"a","padrao":"x"}]`},
		{"pkill-f", false, `[]`, `[{"id":"pkill-f","ativo":false}]`},
		{"pkill-f", true, `[{"id":"pkill-f","ativo":false}]`, `[]`},
		{"pkill-f", true, `[]`, `[]`},
		{"elsewhere", true, `[]`, `[{"id":"elsewhere","ativo":true}]`},
	} {
		pending := newProposals(t, c.before)
		must(t, pending.Switch(c.id, c.on))
		if got := compact(t, pending.Dirs.InConfig(rules.File)); got != c.after {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAFileThatIsNoListIsLeftAlone(t *testing.T) {
	for _, content := range []string{`[{"id":"a"},]`, `{"id":"a"}`} {
		pending := newProposals(t, content)
		err := pending.Approve(today, protection.Proposal{Rule: protection.Rule{ID: "b", Pattern: "x"}})
		if err == nil || compact(t, pending.Dirs.InConfig(rules.File)) != content {
			t.Errorf("%s: got %v", content, err)
		}
	}
}

func TestImportFileAddsWhatIsNew(t *testing.T) {
	pending := newProposals(t, `[{"id":"a","padrao":"mine"},{"padrao":"x"}]`)
	other := filepath.Join(t.TempDir(), "other.json")
	const theirs = `[{"id":"a","padrao":"theirs"},{"id":"b","padrao":"b","nota":1},{"padrao":"x"},{"padrao":"y"}]`
	must(t, os.WriteFile(other, []byte(theirs), 0o600))
	added, err := pending.ImportFile(other)
	must(t, err)
	const want = `[{"id":"a","padrao":"mine"},{"padrao":"x"},{"id":"b","padrao":"b","nota":1},{"padrao":"y"}]`
	if got := compact(t, pending.Dirs.InConfig(rules.File)); got != want || !slices.Equal(added, []string{"b", ""}) {
		t.Errorf("got %s, added %q", got, added)
	}
}

func TestImportingNeverWeakensTheBuiltInRule(t *testing.T) {
	for _, pattern := range []string{rules.KitPattern, "pkill -f mine"} {
		pending := newProposals(t, "[]")
		other := filepath.Join(t.TempDir(), "other.json")
		theirs := fmt.Sprintf(`[{"id":"pkill-f","padrao":%q},{"padrao":"x"},{"padrao":"y"}]`, pattern)
		must(t, os.WriteFile(other, []byte(theirs), 0o600))
		for _, want := range []int{3, 0} {
			if added, err := pending.ImportFile(other); err != nil || len(added) != want {
				t.Errorf("%s: added %q, %v", pattern, added, err)
			}
		}
		all, _ := rules.Load(pending.Dirs)
		if !all[0].Matches(rules.NewCommand("pkill --full x", "", nil)) {
			t.Errorf("%s took the built-in rule's place", pattern)
		}
	}
}

func TestStatusesCountHits(t *testing.T) {
	pending := newProposals(t, `[{"id":"a","padrao":"x"},{"id":"b","padrao":"("}]`)
	var log bytes.Buffer
	for day, rule := range []string{"a", "a", "b"} {
		when := time.Date(2026, 3, 1+day, 12, 0, 0, 0, time.Local)
		must(t, json.NewEncoder(&log).Encode(hooklog.Entry{Time: when, Rule: rule}))
	}
	must(t, os.WriteFile(pending.Dirs.InData(hooklog.Hits), log.Bytes(), 0o600))
	got := wantStates(t, pending, "a:ativa b:quebrada")[0]
	if got.Hits != 2 || got.LastHit != "2026-03-02" {
		t.Errorf("got %d hits, the last on %s", got.Hits, got.LastHit)
	}
}

func TestOffersThatStayAreRedactedAgain(t *testing.T) {
	pending, old := newProposals(t, "[]"), proposals("a")
	old[0].Replay.FailedSamples = []string{"TOKEN=abc123 deploy"}
	must(t, pending.Offer("here", old))
	must(t, pending.Offer("elsewhere", nil))
	got, err := pending.Find("a")
	if err != nil || got.Replay.FailedSamples[0] != "TOKEN=[REDACTED] deploy" {
		t.Errorf("got %+v, %v", got.Replay, err)
	}
}

func approveID(pending Proposals, id string) error {
	proposal, _, err := pending.Take(id)
	if err != nil {
		return err
	}
	return pending.Approve(today, proposal)
}

func TestAProposalThatChangedIsHandedBackOnce(t *testing.T) {
	pending := Proposals{Dirs: config.Dirs{Config: t.TempDir(), Data: t.TempDir()}}
	first := protection.Proposal{Rule: protection.Rule{ID: "a", Pattern: "a", Message: "one"}}
	for name, change := range map[string]func(*protection.Proposal){
		"":        func(p *protection.Proposal) { p.Replay.Sessions, p.Title = 9, "another" },
		"message": func(p *protection.Proposal) { p.Message = "two" },
		"scope":   func(p *protection.Proposal) { p.Projects = []string{"/p"} },
		"trigger": func(p *protection.Proposal) { p.Pattern = "b" },
		"command": func(p *protection.Proposal) { p.GateCommand = "make" },
	} {
		later := first
		change(&later)
		must(t, pending.Clear())
		for _, offered := range []protection.Proposal{first, later, later} {
			must(t, pending.Offer("s", []protection.Proposal{offered}))
		}
		for _, want := range []bool{name != "", false} {
			if _, changed, err := pending.Take("a"); changed != want || err != nil {
				t.Errorf("%s: got %v, %v", name, changed, err)
			}
		}
	}
}

func rejectID(pending Proposals, id string) error {
	proposal, err := pending.FindToReject(id)
	if err != nil {
		return err
	}
	return pending.Reject(today, proposal)
}
