// Package say holds what jardim says in the user's language.
package say

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Each message is a line with its key, then one in Portuguese and one in English.
// {0} is an argument, and {0|um|vários} picks a word by its number.
var (
	//go:embed messages.txt
	reportMessages string
	//go:embed hook.txt
	hookMessages string
	//go:embed proposals.txt
	proposalMessages string
	//go:embed review.txt
	reviewMessages string
	//go:embed instructions.txt
	instructionMessages string
	//go:embed results.txt
	resultMessages string
	//go:embed fix.txt
	fixMessages string
)

func files() [7]string {
	return [...]string{
		hookMessages, reportMessages, proposalMessages, reviewMessages, instructionMessages, resultMessages,
		fixMessages,
	}
}

// Language is one of the two that jardim speaks. Where it is "", jardim speaks Portuguese.
type Language string

// The languages. The values are stored.
const (
	Portuguese Language = "pt"
	English    Language = "en"
)

// Pick chooses between two texts.
func (l Language) Pick(pt, en string) string {
	if l == English {
		return en
	}
	return pt
}

// T returns a message. Arguments are put in as they are, never read as templates.
func (l Language) T(key string, args ...any) string {
	template := l.template(key)
	var out strings.Builder
	for {
		before, rest, open := strings.Cut(template, "{")
		out.WriteString(before)
		if !open {
			return out.String()
		}
		field, after, _ := strings.Cut(rest, "}")
		out.WriteString(fill(field, args))
		template = after
	}
}

func (l Language) template(key string) string {
	for _, file := range files() {
		_, entry, found := strings.Cut(file, "\n["+key+"]\n")
		if !found {
			continue
		}
		pt, entry, _ := strings.Cut(entry, "\n")
		en, _, _ := strings.Cut(entry, "\n")
		return strings.ReplaceAll(l.Pick(pt, en), `\n`, "\n")
	}
	panic("no message " + key)
}

// fill returns the text for what stands between two braces.
func fill(field string, args []any) string {
	position, words, picksWord := strings.Cut(field, "|")
	n, _ := strconv.Atoi(position)
	value := fmt.Sprint(args[n])
	if !picksWord {
		return value
	}
	singular, plural, _ := strings.Cut(words, "|")
	if value == "1" {
		return singular
	}
	return plural
}

// Day writes a date the short way: "6 nov", with the year unless it is today's.
func (l Language) Day(date, today string) string {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return l.T("undated")
	}
	short := fmt.Sprintf("%d %s", day.Day(), strings.Fields(l.T("months"))[day.Month()-1])
	if date[:4] != today[:4] {
		short += " " + date[:4]
	}
	return short
}
