package lessons

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// readBlocks returns a file's lessons as "line;date;problem;fix;origin", then its warnings as "line!".
func readBlocks(path, content string) string {
	records, warnings := Parse(path, []byte(strings.ReplaceAll(content, "'", "`")))
	var lines []string
	for _, r := range records {
		line := fmt.Sprintf("%d;%s;%s;%s;%s", r.Line, r.Date, r.Problem, r.Fix, r.Origin)
		lines = append(lines, strings.TrimRight(line, ";"))
	}
	for _, w := range warnings {
		lines = append(lines, fmt.Sprint(w.Line, "!"))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "`", "'")
}

const header = "| data | o que quebrou | menor correção | prompt \\| infra |\n"

func TestLayouts(t *testing.T) {
	const longItem = "clear the cache before each deploy, or the old page stays up"
	for name, c := range map[string]struct{ path, content, want string }{
		"no separator, blank lines, a row above": {
			content: "| 2026-01-03 | c | f | infra |\n" +
				"# T\n" + header + "| 2026-01-02 | b | f | prompt\n\n" +
				"| 2026-01-01 | a | f | infra |\n---\n",
			want: "1;2026-01-03;c;f;infra\n4;2026-01-02;b;f;prompt\n6;2026-01-01;a;f;infra",
		},
		"pipes": {
			content: header + `| 2026-01-01 | a \| b | use 'x || y' | infra |` + "\n" +
				"| 2026-01-02 | deu (a | b) | f | prompt | infra |\n" +
				"| 2026-01-03 | p | via=a|b | infra |\n| 2026-01-04 | abre ''' | f | infra |",
			want: "2;2026-01-01;a | b;use 'x || y';infra\n" +
				"3;2026-01-02;deu (a | b);f;prompt | infra\n4;2026-01-03;p;via=a|b;infra\n" +
				"5;2026-01-04;abre ''';f;infra",
		},
		"other column order": {
			content: "Fix | Symptom | Date\n--- | --- | ---\nretry | it hung | 2026-01-05\n",
			want:    "3;2026-01-05;it hung;retry",
		},
		"bad rows": {
			content: header + "| 2026-01-01 | | f | infra |\n| 31/02/2026 | a | f |\n" +
				"| ontem | b | f |\n| | | | |",
			want: "3;;a;f\n4;;b;f\n2!\n3!\n4!",
		},
		"list": {
			content: "# Lições\n\n- nunca force (02/01/2026)\n- cache velho no\n" +
				"  deploy → limpar antes (2026-01-03)\n- **04/01** — fila parada\n",
			want: "3;2026-01-02;nunca force;nunca force\n" +
				"4;2026-01-03;cache velho no deploy;limpar antes\n" +
				"6;2026-01-04;fila parada;fila parada",
		},
		"headings with fields": {
			content: "# L\n## Shell\n### L-001: Glob (2026-01-02)\n- **Symptom**: no match\n" +
				"- **Tags:** zsh\n- **Rule:** quote it\n### 2026-01-03 — Port\nSintoma: ocupada\n" +
				"Fix: outra\n",
			want: "3;2026-01-02;Glob — no match;quote it\n7;2026-01-03;Port — ocupada;outra",
		},
		"sub-headings as fields": {
			path: ".learnings/ERRORS.md",
			content: "## [ERR-20260102-001] build\n**Logged**: 2026-01-02T10:00:00Z\n" +
				"### Summary\nit broke\n### Suggested Fix\npin it\n### Metadata\n" +
				"- Source: x y\n",
			want: "1;2026-01-02;build — it broke;pin it",
		},
		"a resolution with its own date and notes": {
			path: ".learnings/ERRORS.md",
			content: "## [ERR-20260102-001] build\n**Logged**: 2026-01-02\n" +
				"### Summary\nit broke\n### Suggested Fix\npin it.\n" +
				"### Resolution\n- **Resolved**: 2026-03-04T10:00:00+00:00\n- **Notes**: Pinned 2.1.\n" +
				"- **Deadline**: 2026-03-05, so hurry\n",
			want: "1;2026-01-02;build — it broke;pin it. Pinned 2.1. **Deadline**: 2026-03-05, so hurry",
		},
		"a version is no date": {
			content: "## L-1: Build\n### Problem\nit broke\n### Fix\npin it\n- **Node**: 20.11\n",
			want:    "1;;Build — it broke;pin it **Node**: 20.11",
		},
		"a fix in code": {
			content: "## L-1: Port\n**Problem:** busy\n**Fix:**\n'''\n# Before starting, look\nss -ltn\n'''\n" +
				"## L-2: Map\n**Problem:** nil\n**Fix:**\n'''\n// Wrong: it is nil\n// and panics\nvar m M\n" +
				"// ✅ make it\nm := M{}\n'''\n" +
				"## L-3: Kill\n**Problem:** died\n**Fix:** by pid\n'''\n# ❌\npkill -f x\n'''\n",
			want: "1;;Port — busy;ss -ltn\n8;;Map — nil;m := M{}\n18;;Kill — died;by pid",
		},
		"a file for each": {
			path: "docs/solutions/a/b.md",
			content: "---\ntitle: Race: two writers\ndate: 2026-01-02\n---\n## Problem\n" +
				"lost rows\n## Solution\nlock\n## More\n- one thing\n",
			want: "1;2026-01-02;Race: two writers — lost rows;lock",
		},
		"dated by its name": {
			path:    ".learnings/2026-01-02-x.md",
			content: "# Upload\n## What I Learned\n- keep state\n",
			want:    "1;2026-01-02;Upload;keep state",
		},
		"fenced sample": {
			content: "# M\n'''\n" + header + "| 2026-01-01 | a | f | infra |\n'''\n<!--\n" +
				"| 2026-01-01 | a | f |\n-->\n",
			want: "1!",
		},
		"empty template": {
			content: "# M\n## 2026-01-01 — Start\n- Problem: new project\n- Rule: N/A\n" +
				"## Lessons\n(none yet)\n\n-\n",
			want: "1!",
		},
		"sample row": {
			content: header + "| AAAA-MM-DD | o que houve | o que fazer | infra |\n",
			want:    "1!",
		},
		"open fence": {
			content: "'''\n" + header + "| 2026-01-01 | a | f |\n",
			want:    "3;2026-01-01;a;f\n1!",
		},
		"month first": {
			content: "| 01/25/2026 | a | f |\n| 01/02/2026 | b | f |\n",
			want:    "1;2026-01-25;a;f\n2;2026-01-02;b;f\n1!",
		},
		"year's end": {
			content: "| 02/01/2026 | a | f |\n| 30/12 | b | f |\n",
			want:    "1;2026-01-02;a;f\n2;2025-12-30;b;f",
		},
		"limits": {
			content: "- uma lição\n" + strings.Repeat(">", 5000) + " x\n" + strings.Repeat("a", maxLine+1),
			want:    "1;;uma lição;uma lição\n2!\n3!",
		},
		"own report": {
			content: ReportMark + " -->\n- uma lição (2026-01-01)\n",
		},
		"blank": {
			content: " \n",
		},
		"hard wrap": {
			content: header + "| 2026-01-01 | a long\nstory | f | infra |\n",
			want:    "2;2026-01-01;a long story;f;infra",
		},
		"a table of something else": {
			content: header + "| 2026-01-01 | a | f |\n\n| port | service |\n|-|-|\n| 80 | web |\n",
			want:    "2;2026-01-01;a;f",
		},
		"unknown names after the date": {
			content: "| Data | Tropeço | Saída |\n|-|-|-|\n| 2026-01-01 | a | f |\n",
			want:    "3;2026-01-01;a;f",
		},
		"rules for problems, and a cause": {
			content: "| Date | Rule | Why |\n|-|-|-|\n| 2026-01-01 | pin it | drift |\n",
			want:    "3;2026-01-01;pin it — drift",
		},
		"date left out": {
			content: header + "| the build broke on a clean clone | f | infra |\n",
			want:    "2;;the build broke on a clean clone;f;infra",
		},
		"pipe before a filter": {
			content: header + "| 2026-01-01 | ran ls | grep x | f | infra |\n",
			want:    "2;2026-01-01;ran ls | grep x;f;infra",
		},
		"notes beside a table": {
			content: "# F\n- only a note\n- dated one (2026-01-02)\n\n" + header + "| 2026-01-01 | a | f |\n",
			want:    "3;2026-01-02;dated one;dated one\n6;2026-01-01;a;f",
		},
		"topic": {
			content: "# L\n## Caching\n- clear it first\n- [a link](x.md)\n- never trust it — 2026-01-02\n",
			want:    "3;;clear it first;clear it first\n5;2026-01-02;never trust it;never trust it",
		},
		"deep topic of long items": {
			content: "# L\n### Caching\n- " + longItem + "\n",
			want:    "3;;" + longItem + ";" + longItem,
		},
		"deep lesson of short items": {
			content: "# L\n### Caching\n- clear it\n",
			want:    "2;;Caching;clear it",
		},
		"a table that illustrates a lesson": {
			content: "# L\n## L-1: Ports\nFix: pick one\n\n| Error | Fix |\n|-|-|\n| busy | wait |\n",
			want:    "2;;Ports;pick one",
		},
		"one lesson in bullets": {
			content: "# L\n## The cache was stale after each deploy\n- saw it\n- cleared it\n",
			want:    "2;;The cache was stale after each deploy;saw it cleared it",
		},
		"fields again and again": {
			content: "# L\n## 2026-01-02\nProblem: a\nFix: b\n\nProblem: c\nFix: d\n",
			want:    "3;2026-01-02;a;b\n6;2026-01-02;c;d",
		},
		"how to use the file": {
			content: "# L\nAdd an entry like so:\n- keep it short\n" +
				"## How to use\n- read it all\n## Git\n- pull first\n",
			want: "7;;pull first;pull first",
		},
		"nearest year": {
			content: "| 2024-06-01 | a | f |\n| 02/06 | b | f |\n| 03/06 | c | f |\n| 2026-06-01 | d | f |\n",
			want:    "1;2024-06-01;a;f\n2;2024-06-02;b;f\n3;2026-06-03;c;f\n4;2026-06-01;d;f",
		},
		"day first wins a conflict": {
			content: "| 01/25/2026 | a | f |\n| 13/02/2026 | b | f |\n",
			want:    "1;;a;f\n2;2026-02-13;b;f\n1!",
		},
		"secret": {
			content: "- used TOKEN=abcdef → rotate\n",
			want:    "1;;used TOKEN=[REDACTED];rotate",
		},
	} {
		if got := readBlocks(c.path, c.content); got != c.want {
			t.Errorf("%s:\n%s\nwant:\n%s", name, got, c.want)
		}
	}
}

func TestDates(t *testing.T) {
	for _, written := range []string{
		"2026-03-06", "2026/3/6", "2026-03-06 14:22", "2026-03-06T14:22:00-03:00",
		"06/03/2026", "6-3-2026", "06.03.2026", "06/03/26", "06/03/2026 às 14h30",
		"6 de março de 2026", "6 mar 2026", "06/mar/2026", "March 6th, 2026", "Mar 6, 2026",
		"sex, 06/03/2026", "**2026-03-06**",
		"06/03", "6 de março",
	} {
		records, warnings := Parse("", []byte(header+"| "+written+" | a | f | infra |\n"))
		if len(records) != 1 || WithYear(records[0].Date, "2027-01-10") != "2026-03-06" || warnings != nil {
			t.Errorf("%q gave %v %v", written, records, warnings)
		}
	}
}

func TestOwnCount(t *testing.T) {
	for said, want := range map[string]int{
		"3ª vez que trava":      3,
		"third time this month": 3,
		"tentou 3× e caiu":      0,
		"falhou na 2ª vez":      0,
	} {
		if records, _ := Parse("", []byte("- "+said)); records[0].Repeats != want {
			t.Errorf("%q: %d, want %d", said, records[0].Repeats, want)
		}
	}
}

const sample = "# FALHAS\n\n" + header + "|---|---|---|---|\n" +
	"| 05/01/2026 | AÇÃO “é” não – rodou | conferir à mão | infra |\n" +
	"| 02/01/2026 | outra | f | prompt |\n"

func saved(t *testing.T) map[string]string {
	t.Helper()
	encoded := func(s string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	return map[string]string{
		"BOM":              "\ufeff" + sample,
		"CRLF":             crlf,
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"NFD":              norm.NFD.String(sample),
		"no last line end": strings.TrimSpace(sample),
		"UTF-16LE":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
		"UTF-16BE":         encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(sample)),
		"1252":             encoded(charmap.Windows1252.NewEncoder().String(crlf)),
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, _ := Parse("", []byte(sample))
	for name, content := range saved(t) {
		if got, warnings := Parse("", []byte(content)); !reflect.DeepEqual(got, want) || warnings != nil {
			t.Errorf("%s: %v %v", name, got, warnings)
		}
	}
}

func TestInsertKeepsTheFile(t *testing.T) {
	row := Row{"2026-01-09", "não | deu", "ação", "infra"}
	for name, content := range saved(t) {
		data, line, err := Insert([]byte(content), row)
		const want = "5;2026-01-09;não | deu;ação;infra\n6;2026-01-05;AÇÃO “é”"
		if got := readBlocks("", string(data)); err != nil || line != 5 || !strings.HasPrefix(got, want) {
			t.Errorf("%s: line %d, %v:\n%s", name, line, err, got)
		}
		got := string(data)
		if len(got) < 40 || got[:40] != content[:40] || !strings.HasSuffix(content, got[len(got)-40:]) {
			t.Errorf("%s: the bytes around the row changed", name)
		}
	}
}

func TestInsertFollowsTheLayout(t *testing.T) {
	const kitTable = defaultHeader + "\n" + defaultSeparator + "\n| 2026-01-09 | não \\| deu | ação | infra |\n"
	for _, c := range []struct{ before, added string }{
		{
			"| Fix | Date | Symptom |\r\n|-|-|-|\r\n| f | 01/01/2026 | a |\r\n| f | 02/01/2026 | b |",
			"\r\n| ação | 09/01/2026 | não \\| deu |\r\n",
		},
		{"- uma regra (2026-01-01)\n", "- não | deu → ação (2026-01-09)\n"},
		{"| Date | Symptom |\n|-|-|\n", "| 2026-01-09 | não \\| deu → ação |\n"},
		{"# Notas\n", "\n" + kitTable},
		{"", "# FALHAS\n\n" + kitTable},
	} {
		data, _, _ := Insert([]byte(c.before), Row{"2026-01-09", "não | deu", "ação", "infra"})
		if string(data) != c.before+c.added {
			t.Errorf("got %q", data)
		}
	}
}

func TestInsertRefusesWhatTheEncodingLacks(t *testing.T) {
	_, _, err := Insert([]byte(saved(t)["1252"]), Row{"2026-01-09", "é → b", "f", ""})
	if err == nil || !strings.Contains(err.Error(), "has no '→'") {
		t.Errorf("got %v", err)
	}
}

func TestUnreadableEncodingsWarnAndAreNotRewritten(t *testing.T) {
	unmarked, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(sample)
	for name, c := range map[string]struct {
		content string
		line    int
	}{
		"UTF-16 with no mark":     {unmarked, 1},
		"UTF-8, then a 1252 line": {sample + "| 01/01/2026 | n\xe3o | f |\n", 7},
		"1252, then a UTF-8 line": {saved(t)["1252"] + "| 01/01/2026 | não | f |\n", 7},
	} {
		const advice = "save the file as UTF-8"
		_, warnings := Parse("", []byte(c.content))
		if len(warnings) == 0 || warnings[0].Line != c.line || !strings.HasSuffix(warnings[0].Message, advice) {
			t.Errorf("%s: %v", name, warnings)
		}
		data, _, err := Insert([]byte(c.content), Row{"2026-01-09", "a", "f", ""})
		refused := data == nil && fmt.Sprint(err) == fmt.Sprintf("line %d: %s", c.line, warnings[0].Message)
		others := slices.DeleteFunc(strings.SplitAfter(string(data), "\n"), func(line string) bool {
			return strings.Contains(line, "| a | f |")
		})
		if c.content == unmarked && !refused || c.content != unmarked && strings.Join(others, "") != c.content {
			t.Errorf("%s: got %q, %v", name, data, err)
		}
	}
}

func TestCitingEvidenceKeepsTheID(t *testing.T) {
	const cited, id = "e0123456789ab", "l27d37d407897"
	for tag, want := range map[string]string{"": "", " " + EvidenceTag(cited): cited} {
		records, _ := Parse("", []byte("| 2026-01-01 | a | f"+tag+" | infra |"))
		if r := records[0]; r.ID != id || r.Evidence != want || r.Fix != "f" {
			t.Errorf("got %+v", r)
		}
	}
}

func TestIsLessonFile(t *testing.T) {
	for want, paths := range map[bool]string{
		true:  "FALHAS.md a/Lições.MD a/.learnings/b.md docs/solutions/a/b.md",
		false: "falhas.txt notes.md .learnings/README.md docs/solutions/index.md mydocs/solutions/a.md",
	} {
		for path := range strings.FieldsSeq(paths) {
			if IsLessonFile(path) != want {
				t.Errorf("IsLessonFile(%q) is not %v", path, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("---\ntitle: a\n---\n# T\n## 2026-01-01 L-1: x\n- **Fix:** a\n  - b (1/2)\n```\n|a|b|\n")
	f.Add("data | sintoma | fix\n-|-|-\n1/2 | a | b | c\n| x\ny |\n")
	f.Fuzz(func(t *testing.T, content string) {
		records, _ := Parse(".learnings/a.md", []byte(content))
		for _, r := range records {
			if r.Line < 1 || r.Line > len(content)+1 || r.ID == "" || strings.ContainsAny(r.Problem+r.Fix, "\n\x1b") {
				t.Errorf("bad record %+v", r)
			}
		}
		_, _, _ = Insert([]byte(content), Row{"2026-01-09", "a", "b", ""})
	})
}

func TestStrayControlsLoseNoRow(t *testing.T) {
	const first = "| 2026-12-01 | porta ocupada | usar outra | infra |"
	const second = "| 2026-12-02 | disco cheio | limpar | infra |"
	want := readBlocks("FALHAS.md", first+"\n"+second)
	for _, content := range []string{first + "\x00\x00\n" + second, "\x1b[32m" + first + "\x1b[0m\n" + second} {
		if got := readBlocks("FALHAS.md", content); got != want || !strings.Contains(got, "disco cheio") {
			t.Errorf("%q gives\n%s", content, got)
		}
	}
	records, warnings := Parse("FALHAS.md", []byte("PK\x03\x04\x00 some archive\x01\x02"))
	if len(records) != 0 || len(warnings) != 1 {
		t.Errorf("binary data gives %v, %v", records, warnings)
	}
}
