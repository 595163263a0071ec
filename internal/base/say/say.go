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
//
//go:embed messages.txt
var messages string

// Language is "pt" or "en".
type Language string

// Pick chooses between two texts.
func (l Language) Pick(pt, en string) string {
	if l == "en" {
		return en
	}
	return pt
}

// T returns a message. Arguments are put in as they are, never read as templates.
func (l Language) T(key string, args ...any) string {
	_, entry, found := strings.Cut(messages, "\n["+key+"]\n")
	if !found {
		panic("no message " + key)
	}
	pt, entry, _ := strings.Cut(entry, "\n")
	en, _, _ := strings.Cut(entry, "\n")
	template := strings.ReplaceAll(l.Pick(pt, en), `\n`, "\n")
	var out strings.Builder
	for {
		before, rest, open := strings.Cut(template, "{")
		out.WriteString(before)
		if !open {
			return out.String()
		}
		var field string
		field, template, _ = strings.Cut(rest, "}")
		forms := strings.Split(field, "|")
		n, _ := strconv.Atoi(forms[0])
		switch value := fmt.Sprint(args[n]); {
		case len(forms) == 1:
			out.WriteString(value)
		case value == "1":
			out.WriteString(forms[1])
		default:
			out.WriteString(forms[2])
		}
	}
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
