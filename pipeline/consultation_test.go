package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/config"
	"jardim/internal/dev/synth"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
)

// consulting is a learner with a stand-in for the model. It finds one standing rule, in the messages about watering.
type consulting struct {
	*learner
	// cards are its answers for rules, by a word of the item's row. Each is used once, in order.
	cards map[string][]string
	sent  []string
}

func newConsulting(t *testing.T) *consulting {
	c := &consulting{learner: newLearner(t), cards: map[string][]string{}}
	c.garden.Settings.Language = say.English
	return c
}

func (c *consulting) write(name, content string) {
	c.must(fsx.Write(filepath.Join(c.garden.Dirs.Home, name), []byte(content), fsx.Private))
}

// talk logs a session in a project, a day after the last. See synth.Script.
func (c *consulting) talk(project, steps string) {
	c.days++
	c.write("p/"+project+"/.git/HEAD", "ref: refs/heads/main\n")
	header := record.AddDays("2026-02-01", c.days) + " " + filepath.Join(c.garden.Dirs.Home, "p", project)
	c.write(fmt.Sprint("logs/", c.days, ".jsonl"), synth.Script(header+"\n"+steps))
}

func (c *consulting) run() *snapshot.Snapshot {
	scope := Scope{Roots: []string{filepath.Join(c.garden.Dirs.Home, "p")}, Sessions: []string{c.logs()}}
	found, _, err := c.garden.Run(scope, Output{None: true})
	c.must(err)
	return found
}

// consult runs, and answers every question. It returns all that was sent.
func (c *consulting) consult(onlyRecords bool) (Outcome, string) {
	c.run()
	talk, err := c.garden.Consult(onlyRecords)
	c.must(err)
	for c.sent = nil; talk.Question() != "" && len(c.sent) < 20; {
		c.sent = append(c.sent, talk.Question())
		c.must(talk.Answer([]byte(c.answer(talk.Question()))))
	}
	outcome, err := talk.Finish()
	c.must(err)
	return outcome, strings.Join(c.sent, "\n")
}

var rowOfQuestion = regexp.MustCompile(`(?m)^(\w+) "(.*)`)

func (c *consulting) answer(question string) string {
	if _, messages, isReading := strings.Cut(question, "Messages, of the lote "); isReading {
		rule := "Water before planting."
		if known := regexp.MustCompile(`(?m)^(r\w+) "`).FindStringSubmatch(question); known != nil {
			rule = known[1]
		}
		return fmt.Sprintf(`{"lote": %q, "ditas": [{"regra": %q, "diz": [%s], "dispensa": [%s]}]}`, messages[:5], rule,
			strings.Join(labelsWith(messages, "water"), ","), strings.Join(labelsWith(messages, "dry today"), ","))
	}
	var entries []string
	if _, items, isDrafting := strings.Cut(question, "\nItems:\n"); isDrafting {
		for _, row := range rowOfQuestion.FindAllStringSubmatch(items, -1) {
			entries = append(entries, fmt.Sprintf("%q: %s", row[1], c.cardFor(row[2], question)))
		}
		return `{"fichas": {` + strings.Join(entries, ",") + "}}"
	}
	for _, row := range rowOfQuestion.FindAllStringSubmatch(question, -1) {
		cause := row[1]
		if strings.Contains(strings.ToLower(row[2]), "water") {
			cause = "no water"
		}
		entries = append(entries, fmt.Sprintf("%q: %q", row[1], cause))
	}
	groups := ""
	if alike := labelsWith(question, "water"); len(alike) > 1 {
		groups = `{"ids": ["` + strings.Join(alike, `","`) + `"]}`
	}
	return `{"grupos": [` + groups + `], "causas": {` + strings.Join(entries, ",") + "}}"
}

func labelsWith(question, word string) (labels []string) {
	for _, row := range rowOfQuestion.FindAllStringSubmatch(question, -1) {
		if strings.Contains(strings.ToLower(row[2]), word) {
			labels = append(labels, row[1])
		}
	}
	return labels
}

func (c *consulting) cardFor(row, question string) string {
	for word, cards := range c.cards {
		if len(cards) > 0 && strings.Contains(row, word) {
			c.cards[word] = cards[1:]
			return strings.ReplaceAll(cards[0], "LINE", strings.Join(labelsWith(question, "soak"), ""))
		}
	}
	return "null"
}

func card(rule string) string {
	return `{"titulo": "Dry planting", "igual": "LINE", "regras": [{"mensagem": "Water first.", ` + rule + "}]}"
}

const (
	holdsDry = `"padrao": "plant --dry", "exemplos": {"casa": ["plant --dry"], "nao_casa": ["plant"]}`
	tooWide  = `"padrao": "plant", "exemplos": {"casa": ["plant"], "nao_casa": ["dig"]}`
	failures = "| data | o que quebrou | menor correção |\n|---|---|---|\n"
)

func (c *consulting) sayTwice() {
	c.talk("farm", "> add the roses, and water before you plant\n$ plant --dry roses")
	c.talk("farm", "> tulips next. Always water the bed first\n$ make bed\n> commit and push")
}

func (c *consulting) wantSent(sent string, present, absent []string) {
	c.Helper()
	for _, words := range slices.Concat(present, absent) {
		if strings.Contains(sent, words) != slices.Contains(present, words) {
			c.Errorf("%q is sent: %v", words, !slices.Contains(present, words))
		}
	}
}

func TestWhatIsSaidTwiceBecomesOneGroupWithARule(t *testing.T) {
	c := newConsulting(t)
	c.sayTwice()
	for range 6 {
		c.talk("farm", "! dig => zsh: command not found: dig")
	}
	c.talk("farm", "> hello there\n$ ls\n> no, that's wrong, I told you to water first\\n```\\npasted log\\n```")
	c.write("p/farm/FALHAS.md", failures+"| 2026-01-05 | seedlings died with no water | hose them |\n")
	c.write("p/farm/CLAUDE.md", "- Soak each bed, soak it well.\n")
	if unread := fmt.Sprint(c.run().Unread); unread != "{5 1 jardim consultar --com claude}" {
		t.Errorf("unread: %+v", unread)
	}
	c.cards["Water before"] = []string{card(holdsDry)}
	outcome, sent := c.consult(false)
	c.wantSent(sent, []string{`"make bed" 1`}, []string{"pasted log", "farm"})

	g := outcome.Groups[0]
	kinds := fmt.Sprint(len(g.Of(record.Standing)), len(g.Of(record.Correction)), len(g.Of(record.Lesson)))
	if g.Said != 3 || g.Count != 4 || kinds != "3 1 1" || g.Instruction() == nil || !g.Candidate {
		t.Fatalf("said in %d of %d, with %s and the line %v", g.Said, g.Count, kinds, g.Instruction())
	}
	pending, err := approval.Proposals{Dirs: c.garden.Dirs}.Pending()
	c.must(err)
	if p := pending[0]; p.Group != g.ID || p.Does() != protection.Block || len(p.Projects) != 1 || !p.Standing {
		t.Errorf("got %+v", p)
	}

	// The messages outlive their transcripts, and only new ones are sent.
	c.must(os.RemoveAll(c.logs()))
	c.talk("farm", "> lilies: water them first\n> plant these dry today")
	outcome, sent = c.consult(false)
	c.wantSent(sent, []string{"lilies", "Water before planting."}, []string{"roses"})
	g = outcome.Groups[0]
	if g.Said != 4 || outcome.Waiting[0].Does() != protection.Ask || outcome.Unread.Messages != 0 {
		t.Errorf("said in %d; after an exception: %+v", g.Said, outcome.Waiting)
	}
}

func TestARoutineOrderIsNoRuleUntilItIsSaidTwiceAsOften(t *testing.T) {
	c := newConsulting(t)
	c.sayTwice()
	for said, want := range []int{0, 0, 1} {
		if outcome, _ := c.consult(false); len(outcome.Groups) != want || len(outcome.Waiting) != want {
			t.Errorf("said %d times: %d groups, %d proposals", said+2, len(outcome.Groups), len(outcome.Waiting))
		}
		c.cards["Water before"] = []string{card(holdsDry)}
		c.talk("farm", "> water the beds")
	}
}

func TestADraftThatFailsGoesBackOnce(t *testing.T) {
	c := newConsulting(t)
	for _, bed := range []string{"north", "south", "east"} {
		c.talk("farm", "$ plant "+bed)
	}
	c.write("p/farm/FALHAS.md", failures+"| 2026-01-05 | seedlings died | hose them |\n"+
		"| 2026-01-06 | a gate fell | nail it |\n")
	c.cards["seedlings"] = []string{card(tooWide), card(holdsDry)}
	c.cards["gate"] = []string{card(`"padrao": "("`), card(`"padrao": "gate"`), card(holdsDry)}
	outcome, sent := c.consult(false)
	c.wantSent(sent, []string{`wrongly met: "$ plant north"`}, nil)
	if got := fmt.Sprint(outcome.Tally); got != "{1 2 1}" || len(c.cards["gate"]) != 1 {
		t.Fatalf("proven, returned and dropped: %s", got)
	}
	if p := outcome.Waiting[0]; len(outcome.Waiting) != 1 || p.Does() != protection.Remind || p.Projects != nil {
		t.Errorf("got %+v", outcome.Waiting)
	}
}

func TestARuleThatLeaksIsRewritten(t *testing.T) {
	c := newConsulting(t)
	c.sayTwice()
	const wider = "(plant|sow) --dry"
	c.cards["Water before"] = []string{card(holdsDry), card(strings.Replace(holdsDry, "plant --dry", wider, 1))}
	outcome, _ := c.consult(false)
	old, proposals := outcome.Waiting[0], approval.Proposals{Dirs: c.garden.Dirs}
	c.must(proposals.Approve("2026-02-04", old))
	settings, err := deploy.OpenSettings(deploy.SettingsFiles(c.garden.Dirs, "claude", "")[0], "claude")
	c.must(err)
	program, _ := os.Executable()
	c.must(os.Symlink(program, filepath.Join(c.garden.Dirs.Home, "jardim")))
	c.must(settings.Install(filepath.Join(c.garden.Dirs.Home, "jardim")))
	_, err = settings.Save()
	c.must(err)
	if _, sent := c.consult(false); sent != "" {
		t.Fatalf("a quiet rule was sent:\n%s", sent)
	}

	c.days += 5
	c.talk("farm", "> seeds\n$ sow --dry\n> water first, when you sow too")
	outcome, sent := c.consult(false)
	c.wantSent(sent, []string{`missed: "water first, when you sow too"`, `"padrao":"plant --dry"`}, nil)
	isUnchanged := proposals.Rule(old.ID).Pattern == old.Pattern
	if len(outcome.Waiting) != 1 || outcome.Waiting[0].Change != protection.Revise || !isUnchanged {
		t.Fatalf("got %+v", outcome.Waiting)
	}
	c.must(proposals.Approve(c.garden.Today, outcome.Waiting...))
	pending, err := proposals.Pending()
	rule := proposals.Rule(old.ID)
	if err != nil || len(pending) > 0 || rule.Pattern != wider || rule.Group != old.Group {
		t.Errorf("got %+v, and %d pending", rule, len(pending))
	}
}

func TestInstructionLinesThatTheGrammarLeftAlone(t *testing.T) {
	c := newConsulting(t)
	c.talk("farm", "$ ls")
	c.write("p/farm/CLAUDE.md", "# Beds\n\n- Never run `rake`.\n- Dry planting has ruined us.\n")
	c.write("p/fallow/AGENTS.md", "Dry planting is frowned upon here.\n")
	c.cards["Dry planting"] = []string{card(holdsDry), card(holdsDry)}
	outcome, sent := c.consult(false)
	c.wantSent(sent, []string{`"Beds: Dry planting has ruined us."`}, []string{"rake"})
	if len(outcome.Waiting) != 1 || outcome.Waiting[0].Origin != "farm/CLAUDE.md:4" || outcome.Dormant != 1 {
		t.Errorf("got %+v, and %d dormant", outcome.Waiting, outcome.Dormant)
	}
	listed, err := c.garden.Instructions(nil)
	if err != nil || len(listed.Lines) != 3 || !listed.Lines[0].Rules[0].ByModel() {
		t.Errorf("got %+v, %v", listed, err)
	}
}

func TestWhatIsNotSent(t *testing.T) {
	const token = "ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	c := newConsulting(t)
	c.garden.Settings.Consult.Withheld = []string{"bank*"}
	c.sayTwice()
	c.talk("farm", "> the key is "+token)
	for range 3 {
		c.talk("bank", "> water the vault\n$ plant vault")
	}
	c.write("p/bank-two/CLAUDE.md", "The vault is behind the clock.\n")
	c.write("p/farm/CLAUDE.md", "The shed is behind the barn.\n")
	c.write("p/farm/FALHAS.md", failures+"| 2026-01-05 | seedlings died | hose them |\n")
	c.cards["seedlings"] = []string{card(tooWide)}
	c.cards["Water before"] = []string{card(holdsDry)}

	_, sent := c.consult(true)
	c.wantSent(sent, []string{"seedlings", "it would have spoken"}, []string{"roses", "shed", "vault"})
	_, sent = c.consult(false)
	c.wantSent(sent, []string{"roses", "shed", "the key is"}, []string{"vault", token})
}

func TestForgettingReachesMessagesAndAnswers(t *testing.T) {
	c := newConsulting(t)
	c.sayTwice()
	c.talk("yard", "> water the lawn before all")
	c.write("p/farm/CLAUDE.md", "Dry planting has ruined us.\n")
	c.cards["Water before"], c.cards["ruined"] = []string{card(holdsDry)}, []string{card(holdsDry)}
	c.consult(false)

	c.must(c.garden.Forget(Forgetting{Project: "farm"}, func(Loss) bool { return true }))
	stored, err := os.ReadFile(c.garden.Dirs.InData(config.AnswersFile))
	c.must(err)
	c.wantSent(string(stored), nil, []string{"Water", "plant", "farm"})
	outcome, sent := c.consult(false)
	c.wantSent(sent, nil, []string{"roses", "ruined"})
	if len(outcome.Messages) != 1 || len(outcome.Groups) != 1 || outcome.Groups[0].Said != 1 {
		t.Errorf("left: %+v", outcome.Messages)
	}
}
