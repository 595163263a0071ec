package lessons

import (
	"slices"
	"strings"
	"testing"
)

func TestWhichPathsAreRead(t *testing.T) {
	const always, byContent, never = "always", "by content", "never"
	for path, want := range map[string]string{
		"p/Lições Aprendidas.md": always, "p/lessons-learned-2026.md": always, "p/KnownPitfalls.md": always,
		"p/api_gotchas.MD": always, "curso-de-ia/aprendizados.md": always, "p/licao-aprendida-01.md": always,
		"p/ERRORS.md": byContent, "p/bugs-conhecidos.md": byContent, "p/postmortems/fila.md": byContent,
		"p/memory/x.md": byContent, "p/feedback_x.md": byContent,
		"p/lesson-01.md": never, "p/machine-learning.md": never, "p/curso/lessons-1.md": never,
		"p/commands/save-learnings.md": never, "p/lessons-template.md": never, "p/errors.go": never,
	} {
		got := never
		if IsLessonFile(path) {
			got = always
		} else if MayBeLessonFile(path) {
			got = byContent
		}
		if got != want {
			t.Errorf("%s is read %s, want %s", path, got, want)
		}
	}
}

func TestAFileThatMayBeALog(t *testing.T) {
	const note = "---\nname: n\ndescription: Dates stay in UTC\n%s\n---\nKeep UTC.\n\n**Why:** a sale moved a day.\n"
	for _, c := range []struct {
		path, content string
		want          []string
	}{
		{"BUGS.md", "## Slow list\n**Symptom:** it hung\n**Fix:** add an index", []string{"add an index"}},
		{"BUGS.md", "- 2026-01-02: the list hung → add an index", []string{"add an index"}},
		{"BUGS.md", "# Open\n- the list hangs on long names\n- the logo is blurred", nil},
		{"ERRORS.md", "| Code | Error | Fix |\n|-|-|-|\n| 401 | no token | send one |", nil},
		{"ERRORS.md", "# Error reference\n## E1\n**Cause:** no token\n**Fix:** send one", nil},
		{"ERRORS.md", "# Errors\n## Wrapping\nWe wrap them with the name of the call.", nil},
		{"memory/a.md", strings.Replace(note, "%s", "type: feedback", 1), []string{"Keep UTC."}},
		{"memory/a.md", strings.Replace(note, "%s", "x: a: b\nmetadata:\n  type: feedback", 1), []string{"Keep UTC."}},
		{"memory/a.md", strings.Replace(note, "%s", "type: project", 1), nil},
		{"memory/MEMORY.md", "- the list hung → add an index", nil},
	} {
		found, warnings := ParseIfLog(c.path, []byte(c.content))
		var fixes []string
		for _, r := range found {
			fixes = append(fixes, r.Fix)
		}
		if !slices.Equal(fixes, c.want) || warnings != nil {
			t.Errorf("%q: got %q, %v", c.content, fixes, warnings)
		}
	}
}

func TestLooksLikeLog(t *testing.T) {
	const rows = header + "| 2026-01-01 | a | f |\n| 2026-01-02 | b | g |\n"
	for _, c := range []struct {
		path, content string
		want          bool
	}{
		{"notas.md", rows, true},
		{"FALHAS.txt", "- the list hung → add an index", true},
		{"AGENTS.md", "# A\n## Stack\n- Go and SQL\n## Gotchas\n- one thing bites\n- so does another", true},
		{"README.md", "# A\n## Help\n| Problem | Solution |\n|-|-|\n| a | f |\n| b | g |", false},
		{"CHANGELOG.md", "- 2026-01-01: a problem is gone\n- 2026-01-02: so is another", false},
	} {
		if got := LooksLikeLog(c.path, []byte(c.content)); got != c.want {
			t.Errorf("%s: got %v", c.path, got)
		}
	}
}

func TestWhatIsOneLesson(t *testing.T) {
	const (
		first  = "The cache outlives a deploy. Clear it before each one."
		second = "The queue drops large jobs; split them before sending."
	)
	for name, c := range map[string]struct{ content, want string }{
		"beside other sections": {
			"# Notes\n## Team\n- two of us\n## Common pitfalls\n- a b c\n## Plan\n| Problem | Fix |\n|-|-|\n| a | b |",
			"5;;a b c;a b c",
		},
		"topics beside a diary": {
			"# Lessons\n## Diary\n- login is done\n## Lessons\n- a b c\n## Deploy\n- d e f",
			"5;;a b c;a b c\n7;;d e f;d e f",
		},
		"deep in instructions": {"# App\n## Stack\n- Go and SQL\n## Notes\n### Gotchas\n- a b c", "6;;a b c;a b c"},
		"a remedy's column": {
			"| Data | Erro | Corrigido por | Como não repetir da próxima vez |\n| 2026-01-01 | a | Bia | f |",
			"2;2026-01-01;a;f",
		},
		"a remedy's long heading": {
			"## T\n**File:** a.go\n### Root cause\nc\n### What we will do instead from now on\nf",
			"1;;T — c;f",
		},
		"a remedy in its heading": {"## T\n### Problem\np\n### Rule: do f", "1;;T — p;do f"},
		"one incident": {
			"# Outage\n## 1. What happened\np\n## Timeline\n- at ten it fell\n## Root causes\nc\n## Fixes applied\n- f",
			"1;;Outage — p — c;f",
		},
		"bullets of their own": {
			"# L\n#### A long week of moving the shop to its new home (2026-01-02)\n- " + first + "\n- " + second,
			"3;2026-01-02;" + first + ";" + first + "\n4;2026-01-02;" + second + ";" + second,
		},
		"bullets that go on": {"# L\n## Cache\n- It was old.\n- So pages broke.",
			"2;;Cache;It was old. So pages broke."},
		"notes and options": {
			"# L\n## Next steps\n- ship the cart\n" +
				"## Sync\n- Option A: a daemon\n- Option B: a hook\n## Empty\n(to come)\n" +
				"### Parts\n- a web app\n- an API\n- a worker\n## Cache\n- never keep it",
			"14;;never keep it;never keep it",
		},
		"dates in doubt": {
			"| date | what broke | fix |\n| 03/04/2026 | the build was red | the cache is cleared |",
			"2;2026-04-03;the build was red;the cache is cleared\n2!",
		},
	} {
		if got := readBlocks("LESSONS.md", c.content); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestInsertLeavesMixedEncodingsAlone(t *testing.T) {
	const before = "| data | o que quebrou | corre\xe7\xe3o |\r\n|-|-|-|\r\n| 2026-01-01 | migração | f |\n"
	after, _, err := Insert([]byte(before), Row{Date: "2026-01-02", Problem: "ação", Fix: "g"})
	const row = "| 2026-01-02 | a\xe7\xe3o | g |\r\n"
	if err != nil || strings.Replace(string(after), row, "", 1) != before {
		t.Errorf("got %q, %v", after, err)
	}
}

func TestBulletsKnowTheirEntry(t *testing.T) {
	found, _ := Parse("LESSONS.md", []byte(`# Lessons
- Never commit the lock file of another manager.
## 2026-01-02
- Always close the cursor before a commit.
- Never trust the clock of the runner.
- 2026-01-03: The upload timed out, so raise the limit.`))
	var entries []int
	for _, r := range found {
		entries = append(entries, r.Entry)
	}
	if !slices.Equal(entries, []int{0, 3, 3, 0}) {
		t.Errorf("got %v", entries)
	}
}

func TestLessonsAmongOtherText(t *testing.T) {
	const fields = "## Rounded twice\n**Problem:** Each line is rounded.\n"
	for name, c := range map[string]struct {
		path, content string
		fixes         []string
	}{
		"a long label": {
			"MISTAKES.md", fields + "**Rule for all later exports:** Round once.", []string{"Round once."},
		},
		"an instruction": {"MISTAKES.md", fields + "**Instruction:** Round once.", []string{"Round once."}},
		"marked paragraphs": {
			"LESSONS.md",
			"## Images\n\n⚠️ Turn each photo before it is resized.\n\n⚠️ Never trust the name of an upload.",
			[]string{"Turn each photo before it is resized.", "Never trust the name of an upload."},
		},
		"two marks are one lesson": {
			"LESSONS.md",
			"## Images\n\n❌ PROBLEM: each photo came out on its side.\n\n✅ FIX: turn it by its own tag first.",
			[]string{"turn it by its own tag first."},
		},
		"a plan": {
			"FIXES.md", fields + "**Fix:** Round once.\n## Step 1: Rewrite\n1. Change the sum in the export\n" +
				"## Questions to settle\n- Should we export the old ones again?",
			[]string{"Round once."},
		},
		"the lessons of a phase": {
			"LESSONS.md", "## Phase 2\n- Never round a line before the sum.",
			[]string{"Never round a line before the sum."},
		},
	} {
		found, _ := Parse(c.path, []byte(c.content))
		var fixes []string
		for _, r := range found {
			fixes = append(fixes, r.Fix)
		}
		if !slices.Equal(fixes, c.fixes) {
			t.Errorf("%s: got %q", name, fixes)
		}
	}
	if !IsLessonFile(".cursor/rules/lessons-learned.mdc") {
		t.Error("a rule file of lessons is not read")
	}
}

func TestTheOrderOfRowsSettlesEnglishDates(t *testing.T) {
	for rows, want := range map[string]string{
		"01/12/2026 02/03/2026 02/10/2026 03/01/2026": "2026-01-12",
		"03/01/2026 02/10/2026 02/03/2026 01/12/2026": "2026-03-01",
		"01/02/2026 05/02/2026 03/04/2026":            "2026-02-01",
	} {
		content := "| date | what broke | fix |\n|---|---|---|\n"
		for day := range strings.FieldsSeq(rows) {
			content += "| " + day + " | the cache was stale | clear it before the build |\n"
		}
		if found, _ := Parse("LESSONS.md", []byte(content)); found[0].Date != want {
			t.Errorf("%s: the first is %s", rows, found[0].Date)
		}
	}
}
