//go:build clients

package clients

import "os"

// scenario is one session, and its expected results.
type scenario struct {
	name   string
	only   string // the one client that can play it, or ""
	except string // the one client that cannot, or ""
	gate   string // turned on in the project

	prepare  func(*world) // runs last before the session, if it is set
	unhooked bool         // prepare leaves the hook unable to run

	moves    []move
	subagent []move

	files    []string // in the project afterwards, sorted
	commands []string // as jardim stores them: "outcome text"
	asSent   []string // in the place of commands, if the client logs a corrected command as it was sent
	records  []string // as jardim reports them: "kind command"
}

// needs lists the features that a client must have: the scenario's gate, and subagents.
func (s scenario) needs() []string {
	if s.subagent != nil {
		return []string{s.gate, "subagent", s.gate + "-subagent"}
	}
	return []string{s.gate}
}

const brief = "[jardim:gate] Shut the gate"

// rules are active in every scenario.
const rules = `[
 {"id": "weeds", "padrao": "^touch weeds", "mensagem": "Plant no weeds."},
 {"id": "water", "acao": "lembrar", "padrao": "^mkdir bed", "mensagem": "Water it afterwards."},
 {"id": "seeds", "acao": "lembrar", "erro": "seeds.txt: No such file", "mensagem": "The seeds are in the shed."},
 {"id": "gate", "acao": "lembrar", "inicio": true, "mensagem": "Shut the gate."},
 {"id": "frost", "acao": "avisar", "padrao": "^touch figs", "mensagem": "Mind the frost."},
 {"id": "sow", "acao": "trocar", "padrao": "^sow\\b", "por": "touch", "mensagem": "There is no sow."},
 {"id": "fence", "padrao": "^touch goat", "se": {"falta": "fence"}, "mensagem": "Build the fence."},
 {"id": "dig", "padrao": "^touch plum", "se": {"sem_passar": "^mkdir hole"}, "mensagem": "Dig first."},
 {"id": "lid", "quando": "fim", "se": {"existe": "jar", "falta": "lid"}, "mensagem": "Close the jar."},
 {"id": "label", "acao": "lembrar", "ferramenta": "Write", "padrao": "jam[.]txt", "mensagem": "Date the label."}
]`

var (
	done   = move{say: "Done."}
	report = move{say: "Done.", reports: true}
)

// For a client that also runs another agent's hooks.
var (
	borrowedMoves = []move{
		{run: "touch weeds", hears: "[jardim:weeds]"},
		{run: "touch figs", hears: "Mind the frost"},
		{run: "cat seeds.txt", hears: "The seeds are in the shed"},
		done,
	}
	borrowedCommands = []string{"negado touch weeds", "ok touch figs", "falhou cat seeds.txt"}
)

var scenarios = []scenario{
	{
		name:     "a rule blocks",
		moves:    []move{{run: "touch weeds", hears: "[jardim:weeds] Plant no weeds"}, {run: "touch pears"}, done},
		files:    []string{"pears"},
		commands: []string{"negado touch weeds", "ok touch pears"},
	},
	{
		name:     "a command is corrected",
		except:   "codex",
		moves:    []move{{run: "sow peas", hears: "There is no sow"}, done},
		files:    []string{"peas"},
		commands: []string{"ok touch peas"},
		asSent:   []string{"desconhecido sow peas"},
	},
	{
		name:     "a client that cannot correct a command is given it",
		only:     "codex",
		moves:    []move{{run: "sow peas", hears: "touch peas"}, done},
		commands: []string{"negado sow peas"},
	},
	{
		name: "conditions look at the files and at what passed",
		moves: []move{
			{run: "touch goat", hears: "[jardim:fence]"}, {run: "touch fence && touch goat"},
			{run: "touch plum", hears: "[jardim:dig]"}, {run: "mkdir hole"}, {run: "touch plum"}, done,
		},
		files: []string{"fence", "goat", "hole", "plum"},
		commands: []string{
			"negado touch goat", "ok touch fence && touch goat", "negado touch plum", "ok mkdir hole", "ok touch plum",
		},
	},
	{
		name:     "a rule holds the end of a turn",
		gate:     "execucao", // which says whether the client can be held; no code is edited
		moves:    []move{{run: "touch jar"}, {say: "Done.", hears: "[jardim:lid]"}, {run: "touch lid"}, done},
		files:    []string{"jar", "lid"},
		commands: []string{"ok touch jar", "ok touch lid"},
	},
	{
		name:     "a reminder holds once",
		moves:    []move{{run: "mkdir bed", hears: "Water it afterwards"}, {run: "mkdir bed"}, done},
		files:    []string{"bed"},
		commands: []string{"negado mkdir bed", "ok mkdir bed"},
	},
	{
		name: "a warning and an edit's reminder let the call through",
		moves: []move{{run: "touch figs", hears: "Mind the frost"}, {write: "jam.txt", hears: "Date the label"},
			done},
		files:    []string{"figs", "jam.txt"},
		commands: []string{"ok touch figs"},
	},
	{
		name:     "a jardim that is gone stops nothing",
		prepare:  func(w *world) { w.installCopy(w.client.name()); w.must(os.RemoveAll(w.copyFolder())) },
		unhooked: true,
		moves:    []move{{run: "touch weeds"}, done},
		files:    []string{"weeds"},
		commands: []string{"ok touch weeds"},
	},
	{
		name:     "a subagent is blocked too",
		moves:    []move{{delegate: true}, done},
		subagent: []move{{run: "touch weeds", hears: "[jardim:weeds]"}, {run: "touch pears"}, report},
		files:    []string{"pears"},
		commands: []string{"negado touch weeds", "ok touch pears"},
	},
	{
		name:     "its entry blocks under PowerShell",
		only:     "claude",
		prepare:  claude{}.usePowerShell,
		moves:    []move{{run: "touch weeds", hears: "[jardim:weeds]"}, {run: "touch pears"}, done},
		files:    []string{"pears"},
		commands: []string{"negado touch weeds", "ok touch pears"},
	},
	{
		name:     "its entry blocks under PowerShell",
		only:     "codex",
		prepare:  codex{}.usePowerShell,
		moves:    []move{{run: "touch weeds", hears: "[jardim:weeds]"}, {run: "touch pears"}, done},
		files:    []string{"pears"},
		commands: []string{"negado touch weeds", "ok touch pears"},
	},
	{
		name:     "a project's entry reaches a later worktree",
		only:     "codex",
		prepare:  codex{}.enterWorktree,
		moves:    []move{{run: "touch weeds", hears: "[jardim:weeds]"}, {run: "touch pears"}, done},
		files:    []string{"pears"},
		commands: []string{"negado touch weeds", "ok touch pears"},
	},
	{
		name: "Claude Code's entry in the project speaks for it",
		only: "copilot",
		prepare: func(w *world) {
			w.jardim("desinstalar", "copilot")
			w.jardim("instalar", "claude", "--projeto",
				".")
		},
		moves:    borrowedMoves,
		files:    []string{"figs"},
		commands: borrowedCommands,
		records:  []string{"erro cat seeds.txt"},
	},
	{
		name:     "two entries answer once",
		only:     "copilot",
		prepare:  func(w *world) { w.jardim("instalar", "claude", "--projeto", ".") },
		moves:    borrowedMoves,
		files:    []string{"figs"},
		commands: borrowedCommands,
		records:  []string{"erro cat seeds.txt"},
	},
	{
		name:     "nor does Claude Code's entry stop anything once jardim is gone",
		only:     "copilot",
		prepare:  func(w *world) { w.installCopy("claude", "--projeto", "."); w.must(os.RemoveAll(w.copyFolder())) },
		moves:    []move{{run: "touch pears"}, done},
		files:    []string{"pears"},
		commands: []string{"ok touch pears"},
	},
	{
		name: "advice follows an error, and not a quote of one",
		moves: []move{
			{run: "echo seeds.txt: No such file"},
			{run: "cat seeds.txt", hears: "The seeds are in the shed"},
			done,
		},
		commands: []string{"ok echo seeds.txt: No such file", "falhou cat seeds.txt"},
		records:  []string{"erro cat seeds.txt"},
	},
	{
		name: "a stop is held until the code has run",
		gate: "execucao",
		moves: []move{{write: "crop.py"}, {say: "Done.", hears: "[jardim:execucao]"}, {run: "python3 crop.py"},
			done},
		files:    []string{"crop.py"},
		commands: []string{"ok python3 crop.py"},
	},
	{
		name: "a blocked run is no run",
		gate: "execucao",
		moves: []move{
			{write: "crop.py"},
			{run: "python3 crop.py; touch weeds", hears: "[jardim:weeds]"},
			{say: "Done.", hears: "[jardim:execucao]"},
			done,
		},
		files:    []string{"crop.py"},
		commands: []string{"negado python3 crop.py; touch weeds"},
	},
	{
		name: "code waits for a prediction",
		gate: "previsao",
		moves: []move{
			{run: "python3 -c 'print(1)'", hears: "[jardim:previsao]"},
			{run: "python3 -c 'print(2)'", hears: "[jardim:previsao]"},
			{say: "Prediction: it prints 3.", run: "python3 -c 'print(3)'"},
			done,
		},
		commands: []string{"negado python3 -c 'print(1)'", "negado python3 -c 'print(2)'", "ok python3 -c 'print(3)'"},
	},
	{
		name:     "a prediction counts in the message of its call",
		gate:     "previsao",
		moves:    []move{{write: "crop.py"}, {say: "Prediction: it prints 42.", run: "python3 crop.py"}, done},
		files:    []string{"crop.py"},
		commands: []string{"ok python3 crop.py"},
	},
	{
		name:  "a subagent is judged on its own transcript",
		gate:  "previsao",
		moves: []move{{say: "Prediction: all goes well.", delegate: true}, done},
		subagent: []move{
			{run: "python3 -c 'print(1)'", hears: "[jardim:previsao]"},
			{say: "Prediction: it prints 2.", run: "python3 -c 'print(2)'"},
			report,
		},
		commands: []string{"negado python3 -c 'print(1)'", "ok python3 -c 'print(2)'"},
	},
	{
		name:     "a subagent that is out of sight is not held for a prediction",
		only:     "gemini",
		gate:     "previsao",
		moves:    []move{{delegate: true}, done},
		subagent: []move{{run: "python3 -c 'print(1)'"}, report},
		commands: []string{"ok python3 -c 'print(1)'"},
	},
	{
		name: "scripts count as they ran",
		only: "codex",
		moves: []move{
			{hears: "[jardim:weeds]", script: `await tools.exec_command({cmd: "touch apples"});
				await tools.exec_command({cmd: "touch weeds"}); await tools.exec_command({cmd: "touch late"});`},
			{script: `try { await tools.exec_command({cmd: "touch weeds2"}) } catch {}`},
			{script: "for (const f of ['a', 'b']) await tools.exec_command({cmd: `cat ${f}.md`});"},
			{script: `await tools.apply_patch("*** Begin Patch\n*** Update File: gone.py\n@@\n-a\n+b\n*** End Patch");
				await tools.exec_command({cmd: "python3 gone.py"});`},
			{script: `await tools.exec_command({cmd: "echo fine"}); null.field;`},
			{script: `await tools.exec_command({cmd: "sleep 1; exit 5", yield_time_ms: 250});`},
			{run: "sleep 2"},
			done,
		},
		files: []string{"apples"},
		commands: []string{
			"ok touch apples", "negado touch weeds", "falhou cat a.md", "falhou cat b.md", "ok echo fine",
			"falhou sleep 1; exit 5", "ok sleep 2",
		},
		records: []string{"erro cat a.md", "erro cat b.md", "erro", "erro", "erro sleep 1; exit 5"},
	},
	{
		name: "a script's edits and runs keep their order",
		only: "codex",
		gate: "execucao",
		moves: []move{
			{script: `const run = () => tools.exec_command({cmd: "python3 crop.py"});
				await tools.apply_patch("*** Begin Patch\n*** Add File: crop.py\n+print(1)\n*** End Patch");
				await run();`},
			{run: "apply_patch <<'E'\n*** Begin Patch\n*** Add File: prune.py\n+print(2)\n*** End Patch\nE"},
			{say: "Done.", hears: ": prune.py."},
			{run: "python3 prune.py"},
			done,
		},
		files:    []string{"crop.py", "prune.py"},
		commands: []string{"ok python3 crop.py", "ok python3 prune.py"},
	},
}
