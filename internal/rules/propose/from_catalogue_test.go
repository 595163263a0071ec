package propose

import (
	"slices"
	"strings"
	"testing"

	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

func ofTrap(id, subject string, named bool, records ...*record.Record) *group.Group {
	g := trapped(*knowledge.OrBuiltIn(nil).Trap(id), subject, records...)
	g.Named = named
	return g
}

func TestFromCatalogue(t *testing.T) {
	failed := failedCall("sobe", "")
	other := lesson("o vídeo saiu sem som", "conferir a trilha")
	voice := lesson("a voz errou a pronúncia", "soletrar a sigla")
	for want, g := range map[string]*group.Group{
		"porta-ocupada-antes porta-ocupada-erro":  ofTrap("porta-ocupada", "", true, failed),
		"git-add-tudo git-add-tudo-antes":         ofTrap("git-add-tudo", "", true, other),
		"pkill-f-antes pgrep-espera":              ofTrap("pkill-f", "", true, other),
		"none: its error says it all":             ofTrap("programa-ausente", "jq", true, failed),
		"pronuncia-do-tts-antes":                  ofTrap("pronuncia-do-tts", "", false, voice, other),
		"limite-de-requisicoes-erro":              ofTrap("limite-de-requisicoes", "", false, other, other),
		"ffmpeg-drawtext-antes":                   ofTrap("ffmpeg-drawtext", "", false, lesson("no drawtext", "")),
		"none: its lessons speak of another form": ofTrap("pronuncia-do-tts", "", false, other, other),
		"none: one lesson of a family":            ofTrap("limite-de-requisicoes", "", false, other),
		"none: the client explains it":            ofTrap("editar-sem-ler", "", true, failed, failed),
		"none: the error is vague":                ofTrap("sintaxe-do-shell", "(", true, failed, failed),
		"none: the program is not known":          ofTrap("programa-ausente", "", true, other),
	} {
		var ids []string
		for _, d := range slices.Concat(fromCatalogue(proposer(), g), fromTrapError(proposer(), g)) {
			ids = append(ids, d.ID)
			if err := rules.Compile(d.Rule).Check(nil); err != nil {
				t.Errorf("%s: %v", d.ID, err)
			}
		}
		if strings.HasPrefix(want, "none") != (ids == nil) || ids != nil && strings.Join(ids, " ") != want {
			t.Errorf("got %q, want %s", ids, want)
		}
	}
}

func TestTriggersKeepToTheirExamplesAndLeaveEverydayWorkAlone(t *testing.T) {
	everyday := []string{
		"git status --short && git diff --stat", "git add a.go && git commit -m 'Add a'", "git log --oneline | head",
		"npm test 2>&1 | tail -20", "npm run build", "go test ./...", "python3 -m pytest -q", "ls -la; cat a.txt",
		"curl -s localhost:3000/health", "ffmpeg -i a.mov a.mp4", "docker compose ps", "rm -rf dist", "make -j2",
	}
	for _, trap := range knowledge.OrBuiltIn(nil).Traps {
		for _, trigger := range trap.Triggers {
			rule := rules.Compile(triggerRule(trigger))
			if err := rule.Check(nil); err != nil {
				t.Errorf("%s: %v", trap.ID, err)
			}
			for _, command := range everyday {
				if rule.Matches(rules.NewCommand(command, "", nil)) {
					t.Errorf("%s speaks to %q", trap.ID, command)
				}
			}
		}
	}
}

func TestAWaitLoopGetsItsOwnAdvice(t *testing.T) {
	g := ofTrap("pkill-f", "", true, lesson("pkill -f killed the shell", "kill the server by its port"))
	if got := fromCatalogue(proposer(), g)[1].Message; !strings.HasPrefix(got, "Wait on the PID") {
		t.Errorf("got %q", got)
	}
}

func TestAStrayLessonDoesNotSpeakForATrap(t *testing.T) {
	g := ofTrap("porta-ocupada", "", true, lesson("the banner came out blank", "turn the sandbox off first"))
	if got := fromCatalogue(proposer(), g)[0].Message; !strings.HasPrefix(got, "Ask the system for a free port") {
		t.Errorf("got %q", got)
	}
}

func TestSubjectsKeepTheirOwnIDs(t *testing.T) {
	idOf := func(program string) string {
		g := ofTrap("programa-ausente", program, true, failedCall(program, ""))
		g.Trap.PlainError = false
		return fromTrapError(proposer(), g)[0].ID
	}
	if idOf("clang++") == idOf("clang") {
		t.Errorf("both are %s", idOf("clang"))
	}
}

func TestOnlyAFixThatAddsAndTravelsLeadsTheRemedy(t *testing.T) {
	const remedy = "Pass `-n`; then check the log."
	for fix, want := range map[string]string{
		"close every pipe before starting; moved to the other one": "close every pipe before starting. ",
		"use `ssh -o BatchMode=yes` behind every proxy":            "",
		"use `ssh -T` behind every jump proxy":                     "use `ssh -T` behind every jump proxy. ",
		"fixed":                                                    "",
		"read the log":                                             "",
		"pass `--small-batch` when sorting many crates":            "",
		"restart every worker through db.farol.example":            "",
		strings.Repeat("wait ", 41) + "now":                        "",
	} {
		g := trapped(group.Trap{Cues: []string{"hung"}}, "", lesson("it hung", fix))
		if got := trapMessage(g, remedy); got != want+remedy {
			t.Errorf("%q: got %q", fix, got)
		}
	}
}

func TestOneLessonOfABroadTrapRemindsAfterItsError(t *testing.T) {
	trap := &group.Trap{ID: "memory", Broad: true, Cues: []string{"memory"}, Errors: []string{"out of memory"}}
	for problem, want := range map[string]int{"the render ran out of memory": 1, "the render was slow": 0} {
		g := once(lesson(problem, "free the memory between jobs"))
		g.Trap = trap
		if got := fromTrapError(proposer(), g); len(got) != want {
			t.Errorf("%s: got %+v", problem, got)
		}
	}
}
