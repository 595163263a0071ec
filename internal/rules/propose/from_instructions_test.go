package propose

import (
	"strings"
	"testing"

	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/instructions"
	"jardim/internal/rules"
)

func draftedFor(t *testing.T, project, markdown string) []*rules.Compiled {
	t.Helper()
	var all []*rules.Compiled
	for _, line := range instructions.Read(markdown) {
		line.File, line.Folder, line.Project = project+"/AGENTS.md", project, project
		all = append(all, InstructionRules("en", &line)...)
	}
	for _, rule := range all {
		if err := rule.Check(nil); err != nil {
			t.Errorf("%q: %v", markdown, err)
		}
	}
	return all
}

// callOf reads "$ command", or "Tool path" with any written text after it.
func callOf(described, cwd string) *rules.Call {
	tool, rest, _ := strings.Cut(described, " ")
	if tool == "$" {
		return rules.NewCommand(rest, cwd, nil)
	}
	path, written, _ := strings.Cut(rest, " ")
	return &rules.Call{Tool: tool, Cwd: cwd, Paths: []string{path}, Written: written}
}

func TestInstructionRulesStopWhatTheLineForbids(t *testing.T) {
	const project = "/home/build/a+b"
	for _, c := range []struct {
		line           string
		action         protection.Action
		stops, ignores string
	}{
		{
			"Never use npm", protection.Block,
			"$ npm i|$ cd a && sudo npm test", "$ pnpm i|$ which npm|$ cat npm-debug.log",
		},
		{
			"Always use uv", protection.Block,
			"$ pip3 install a|$ python -m pip install a", "$ uv pip install a|$ pip list",
		},
		{"Never force-push to main", protection.Block,
			"$ git push -f origin main|$ git -C a push origin HEAD:main --force",
			"$ git push --force-with-lease origin main|$ git push -f origin main-fix|$ git push -f; echo main"},
		{"Never run `git add .`", protection.Block, "$ git add .", "$ git add .gitignore|$ git add a"},
		{
			"Never use `--no-verify`", protection.Block,
			"$ git commit --no-verify", "$ git commit -m 'no --no-verify here'",
		},
		{
			"Never run `pytest`; use `uv run pytest`", protection.Block,
			"$ pytest|$ python -m pytest", "$ uv run pytest -x",
		},
		{"Never push without asking", protection.Ask, "$ git push", "$ git stash push|$ git log --grep push"},
		{"Never edit `build/` or `*.g.dart`", protection.Block,
			"Write build/a|Edit /home/build/a+b/x/build/a|apply_patch lib/a.g.dart",
			"Write src/a.go|Read build/a|Write rebuild/a|Write /tmp/build/a|$ ls build/"},
		{"Never edit `.env*`", protection.Block, "Write .env|Write .env.local", "Write .env.example"},
		{"Never edit `db/migrations/`", protection.Ask, "Edit db/migrations/1.sql", "Write db/migrations/2.sql"},
		{"Never call `console.*`", protection.Remind, "Write a.ts console.log(1)", "Write a.ts console = 1"},
		{"Never import `@shop/core`; use `@shop/core/c`", protection.Remind,
			"Write a.ts from '@shop/core'", "Write a.ts from '@shop/core/d'"},
		{"---\npaths: web/**\n---\nNever call `eval()`", protection.Remind,
			"Write web/a/b.ts eval(1)", "Write api/web/b.ts eval(1)"},
		{"Never use `mcp__db__drop`", protection.Block, "mcp__db__drop a", "mcp__db__list a|$ ls"},
		{"Never use `any`", protection.Remind,
			"Write a.ts let a: any = 1", "Write a.ts // note: any value|Write a.md a: any;"},
	} {
		drafted := draftedFor(t, project, c.line)
		if len(drafted) != 1 || drafted[0].Does() != c.action {
			t.Errorf("%q: got %+v", c.line, drafted)
			continue
		}
		for call := range strings.SplitSeq(c.stops, "|") {
			elsewhere := callOf(strings.ReplaceAll(call, project, project+"2"), project+"2")
			if !drafted[0].Matches(callOf(call, project)) || drafted[0].Matches(elsewhere) {
				t.Errorf("%q should stop %q, and only in its project", c.line, call)
			}
		}
		for call := range strings.SplitSeq(c.ignores, "|") {
			if drafted[0].Matches(callOf(call, project)) {
				t.Errorf("%q stops %q", c.line, call)
			}
		}
	}
}

func TestInstructionIDs(t *testing.T) {
	id := func(project, markdown string) string { return draftedFor(t, project, markdown)[0].ID }
	first := id("/p/loja", "Never use npm")
	if !strings.HasPrefix(first, "loja-npm-") || id("/p/loja", "# Regras\n\nNão rode `npm`!") != first {
		t.Errorf("%s does not outlast a rewording", first)
	}
	if id("/q/loja", "Never use npm") == first {
		t.Errorf("two projects share %s", first)
	}
}

func TestARestatedRuleReminds(t *testing.T) {
	said := func(session, message string) *record.Record {
		signed := &record.Record{Kind: record.Correction, Session: session, Problem: message}
		if bans, _ := instructions.Said(message); len(bans) > 0 {
			signed.Signature = bans[0].Signature() // as a run does before it groups them
		}
		return signed
	}
	for name, c := range map[string]struct {
		said  []*record.Record
		stops string // "" for no draft
	}{
		"by its own word": {[]*record.Record{said("a", "I told you not to push")}, "$ git push"},
		"in two sessions": {[]*record.Record{said("a", "não usa npm"), said("b", "never use npm")}, "$ npm i"},
		"a file":          {[]*record.Record{said("a", "já falei: não mexe no go.sum")}, "Edit go.sum"},
		"in one session":  {[]*record.Record{said("a", "não usa npm"), said("a", "não usa npm")}, ""},
		"two rules, once": {[]*record.Record{said("a", "don't use npm"), said("b", "don't use sed")}, ""},
		"no rule":         {[]*record.Record{said("a", "I told you it is wrong")}, ""},
	} {
		drafts := fromCorrections(proposer(), candidate(c.said...))
		if (len(drafts) == 0) != (c.stops == "") {
			t.Errorf("%s: got %+v", name, drafts)
		}
		for _, d := range drafts {
			rule := rules.Compile(d.Rule)
			holds := rule.Matches(callOf(c.stops, "/p/loja")) && !rule.Matches(callOf(c.stops, "/p/blog"))
			if !holds || rule.Does() != protection.Remind || rule.Check(nil) != nil {
				t.Errorf("%s: got %+v", name, rule)
			}
		}
	}
}
