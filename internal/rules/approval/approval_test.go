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
	"jardim/internal/rules"
)

const today = "2026-03-02"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newDesk(t *testing.T, ruleFile string) Desk {
	t.Helper()
	t.Setenv(rules.MoreFiles, "")
	desk := Desk{Dirs: config.Dirs{Config: t.TempDir(), Data: t.TempDir()}}
	must(t, os.WriteFile(desk.Dirs.InConfig(rules.File), []byte(ruleFile), 0o600))
	return desk
}

// compact returns a file without its blanks.
func compact(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return strings.Join(strings.Fields(string(content)), "")
}

func proposals(ids ...string) []Proposal {
	var all []Proposal
	for _, id := range ids {
		all = append(all, Proposal{Rule: rules.Rule{ID: id, Pattern: "run-" + id}})
	}
	return all
}

func wantStates(t *testing.T, desk Desk, want string) []Status {
	t.Helper()
	statuses, _, err := desk.Statuses(nil)
	must(t, err)
	var states []string
	for _, status := range statuses[1:] { // after the built-in rule
		states = append(states, status.ID+":"+status.State)
	}
	if got := strings.Join(states, " "); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	return statuses[1:]
}

func TestOfferReplacesOnlyItsOwnScope(t *testing.T) {
	desk := newDesk(t, "[]")
	must(t, desk.Offer("work", proposals("a", "b")))
	must(t, desk.Offer("home", proposals("c")))
	must(t, desk.Offer("home", proposals("b", "d")))
	wantStates(t, desk, "a:proposta b:proposta d:proposta")
	must(t, desk.Clear())
	if got := compact(t, desk.Dirs.InData(pendingFile)); got != "[]" {
		t.Errorf("cleared to %s", got)
	}
}

func TestDamagedProposalsAreWrittenAgain(t *testing.T) {
	desk := newDesk(t, "[]")
	must(t, os.WriteFile(desk.Dirs.InData(pendingFile), []byte("[{"), 0o600))
	if _, err := desk.Pending(); err == nil {
		t.Error("the damage went unreported")
	}
	must(t, desk.Offer("", proposals("a")))
	wantStates(t, desk, "a:proposta")
}

func TestDecisions(t *testing.T) {
	desk := newDesk(t, "[]")
	must(t, desk.Offer("", proposals("a", "b")))
	for range 2 { // deciding again changes nothing
		must(t, approveID(desk, "a"))
		must(t, desk.RejectID("b", today))
		wantStates(t, desk, "a:ativa b:rejeitada")
	}
	must(t, desk.SwitchOffID("a", today))
	must(t, approveID(desk, "b"))
	if got := wantStates(t, desk, "a:desligada b:ativa")[1].Approved; got != today {
		t.Errorf("approved on %q", got)
	}
	must(t, approveID(desk, "a"))
	wantStates(t, desk, "a:ativa b:ativa")

	for want, err := range map[string]error{
		"is a rule already":   desk.RejectID("a", today),
		"no proposal or rule": approveID(desk, "z"),
		"no rule has the id":  desk.SwitchOffID("z", today),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIsDecided(t *testing.T) {
	existing := []*rules.Rule{{ID: "a", Pattern: "pa", Group: "ga"}}
	rejected := []Rejection{{ID: "b", Pattern: "pb", Group: "gb"}, {ID: "c", Pattern: "pc"}}
	for _, c := range []struct {
		rule rules.Rule
		want bool
	}{
		{rules.Rule{ID: "a"}, true},
		{rules.Rule{Pattern: "pa"}, true},
		{rules.Rule{Group: "ga"}, false},
		{rules.Rule{ID: "b"}, true},
		{rules.Rule{Pattern: "pb"}, true},
		{rules.Rule{Group: "gb"}, true},
		{rules.Rule{ID: "new", Pattern: "new"}, false},
	} {
		if IsDecided(&c.rule, existing, rejected) != c.want {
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
		desk := newDesk(t, c.before)
		must(t, desk.Switch(c.id, c.on))
		if got := compact(t, desk.Dirs.InConfig(rules.File)); got != c.after {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAFileThatIsNoListIsLeftAlone(t *testing.T) {
	for _, content := range []string{`[{"id":"a"},]`, `{"id":"a"}`} {
		desk := newDesk(t, content)
		err := desk.Approve(rules.Rule{ID: "b", Pattern: "x"}, today)
		if err == nil || compact(t, desk.Dirs.InConfig(rules.File)) != content {
			t.Errorf("%s: got %v", content, err)
		}
	}
}

func TestImportFileAddsWhatIsNew(t *testing.T) {
	desk := newDesk(t, `[{"id":"a","padrao":"mine"},{"padrao":"x"}]`)
	other := filepath.Join(t.TempDir(), "other.json")
	const theirs = `[{"id":"a","padrao":"theirs"},{"id":"b","padrao":"b","nota":1},{"padrao":"x"},{"padrao":"y"}]`
	must(t, os.WriteFile(other, []byte(theirs), 0o600))
	added, err := desk.ImportFile(other)
	must(t, err)
	const want = `[{"id":"a","padrao":"mine"},{"padrao":"x"},{"id":"b","padrao":"b","nota":1},{"padrao":"y"}]`
	if got := compact(t, desk.Dirs.InConfig(rules.File)); got != want || !slices.Equal(added, []string{"b", ""}) {
		t.Errorf("got %s, added %q", got, added)
	}
}

func TestImportingNeverWeakensTheBuiltInRule(t *testing.T) {
	for _, pattern := range []string{rules.KitPattern, "pkill -f mine"} {
		desk := newDesk(t, "[]")
		other := filepath.Join(t.TempDir(), "other.json")
		theirs := fmt.Sprintf(`[{"id":"pkill-f","padrao":%q},{"padrao":"x"},{"padrao":"y"}]`, pattern)
		must(t, os.WriteFile(other, []byte(theirs), 0o600))
		for _, want := range []int{3, 0} {
			if added, err := desk.ImportFile(other); err != nil || len(added) != want {
				t.Errorf("%s: added %q, %v", pattern, added, err)
			}
		}
		all, _ := rules.Load(desk.Dirs)
		if !all[0].Matches(rules.NewCommand("pkill --full x", "", nil)) {
			t.Errorf("%s took the built-in rule's place", pattern)
		}
	}
}

func TestStatusesCountHits(t *testing.T) {
	desk := newDesk(t, `[{"id":"a","padrao":"x"},{"id":"b","padrao":"("}]`)
	var log bytes.Buffer
	for day, rule := range []string{"a", "a", "b"} {
		when := time.Date(2026, 3, 1+day, 12, 0, 0, 0, time.Local)
		must(t, json.NewEncoder(&log).Encode(hooklog.Entry{Time: when, Rule: rule}))
	}
	must(t, os.WriteFile(desk.Dirs.InData(hooklog.Hits), log.Bytes(), 0o600))
	got := wantStates(t, desk, "a:ativa b:quebrada")[0]
	if got.Hits != 2 || got.LastHit != "2026-03-02" {
		t.Errorf("got %d hits, the last on %s", got.Hits, got.LastHit)
	}
}

func TestOffersThatStayAreRedactedAgain(t *testing.T) {
	desk, old := newDesk(t, "[]"), proposals("a")
	old[0].Replay.FailedSamples = []string{"TOKEN=abc123 deploy"}
	must(t, desk.Offer("here", old))
	must(t, desk.Offer("elsewhere", nil))
	got, err := desk.Find("a")
	if err != nil || got.Replay.FailedSamples[0] != "TOKEN=[REDACTED] deploy" {
		t.Errorf("got %+v, %v", got.Replay, err)
	}
}

func approveID(desk Desk, id string) error {
	_, err := desk.ApproveID(id, today)
	return err
}

func TestAProposalThatChangedIsHandedBackOnce(t *testing.T) {
	desk := Desk{Dirs: config.Dirs{Config: t.TempDir(), Data: t.TempDir()}}
	first := Proposal{Rule: rules.Rule{ID: "a", Pattern: "a", Message: "one"}}
	for name, change := range map[string]func(*Proposal){
		"":        func(p *Proposal) { p.Replay.Sessions, p.Title = 9, "another" },
		"message": func(p *Proposal) { p.Message = "two" },
		"scope":   func(p *Proposal) { p.Projects = []string{"/p"} },
		"trigger": func(p *Proposal) { p.Pattern = "b" },
		"command": func(p *Proposal) { p.GateCommand = "make" },
	} {
		later := first
		change(&later)
		must(t, desk.Clear())
		for _, offered := range []Proposal{first, later, later} {
			must(t, desk.Offer("s", []Proposal{offered}))
		}
		for _, want := range []bool{name != "", false} {
			if _, changed, err := desk.TakeChanged("a"); changed != want || err != nil {
				t.Errorf("%s: got %v, %v", name, changed, err)
			}
		}
	}
}
