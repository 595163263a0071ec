package failure

import "testing"

func signatureOf(output string) string { return Signature(CauseOf(Excerpt(output))) }

func TestPrefixesDoNotSplitAnError(t *testing.T) {
	for _, line := range []string{"Error: the licence server went away", "fatal: the index is locked"} {
		for _, prefix := range []string{
			"web-1  | ", "db_1 | ", "0|app  | ", "10:00:00 web.1 | ", "@shop/web:build: ", "web:test:unit: ",
			"@shop/web: ",
			"packages/web build: ", "[WebServer] ", "[0] ", "[pod/web-7d9/main] ", "#12 3.456 ", "12.34 ",
			"2026-03-01T10:00:00.123Z ", "2026/03/01 10:00:00 ", "[2026-03-01 10:00:00] ", "[INFO] ", "[ERROR] ",
			"Mar  1 10:00:00 box web[123]: ", "2026-03-01T10:00:00+00:00 app[web.1]: ",
			"build\tRun tests\t2026-03-01T10:00:00.1234567Z ", "web-1  | 2026-03-01 10:00:00,123 ERROR ",
		} {
			if got, want := signatureOf("starting\n"+prefix+line), signatureOf(line); got != want {
				t.Errorf("behind %q: got %q, want %q", prefix, got, want)
			}
		}
	}
}

func TestWhatIsNoPrefix(t *testing.T) {
	for _, line := range []string{
		"main.go:12: undefined: x", "error[E0308]: mismatched types", "[Errno 2] No such file", "[ERROR] it broke",
		"12 | throw x", "psql: error: no", "bin/deploy failed: no", "make[1]: *** stop", "ERROR:root: no",
		"zsh:cd:1: no such file", "3.11 is not installed",
	} {
		if got := withoutLogPrefix(line); got != line {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestTheShellsOwnComplaint(t *testing.T) {
	const message = "some wording: nobody listed"
	signatures := []string{"(eval):1: ", "zsh:3: ", "bash: line 1: ", "/bin/bash: -c: line 2: ", "sh: 1: "}
	for _, signature := range signatures {
		cause := CauseOf(Excerpt("a\n" + signature + message + "\nb"))
		if !cause.BySystem || Signature(cause) != "some wording nobody listed" {
			t.Errorf("%q: got %+v, signature %q", signature, cause, Signature(cause))
		}
	}
	for _, line := range []string{"bash: warning: setlocale", "bash: no job control in this shell", "fish soup: hot"} {
		if CauseOf(line).BySystem {
			t.Errorf("%q is taken for a shell's message", line)
		}
	}
	const rejected = "(eval):1: bad pattern: app/[id"
	if !MayShowFailure([]byte(rejected)) || !Masked("ls app/[id | head", rejected) {
		t.Error("a pipe hides that the shell rejected the command")
	}
	if Masked("cat old.log | head", rejected) {
		t.Error("a message in a log is taken for the command's own")
	}
}

func TestPortugueseSystemsSayTheSame(t *testing.T) {
	const english = `cat : Cannot find path 'C:\a' because it does not exist.`
	for portuguese, want := range map[string]string{
		"cat : Não é possível localizar o caminho 'D:\\b' porque ele não existe.\nNo linha:1 caractere:1": english,
		`cat : NÆo ‚ poss¡vel localizar o caminho 'D:\b' porque ele nÆo existe.`:                          english,

		"O sistema n\ufffdo pode encontrar o caminho especificado.": "The system cannot find the path specified.",
		"Acesso negado.": "Access is denied.",
	} {
		if got := signatureOf(portuguese); got != signatureOf(want) {
			t.Errorf("%q: got %q", portuguese, got)
		}
	}
}
