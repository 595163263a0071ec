package cursor

import (
	"bytes"
	"fmt"
	"iter"
	"path/filepath"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
)

const callLabel = "[Tool call] "

// IsDocumentPath recognises the paths of Cursor's old logs, which are plain text.
func (agent) IsDocumentPath(path string) bool {
	return filepath.Ext(path) == ".txt" && slugIn(path) != ""
}

// IsDocument also requires a <user_query> tag or a log's path, because any text may start with "user:".
func (a agent) IsDocument(head transcript.Document) bool {
	opens := bytes.HasPrefix(head.Content, []byte("user:"))
	return opens && (a.IsDocumentPath(head.Path) || bytes.Contains(head.Content, []byte("<user_query>")))
}

// section is a message or a call: its heading, and the lines below that.
type section struct {
	line    int
	heading string
	body    []string
}

// DocumentRecords converts each section to a record in the form of the newer logs.
func (agent) DocumentRecords(whole transcript.Document) iter.Seq[transcript.Record] {
	return func(yield func(transcript.Record) bool) {
		for _, p := range sectionsOf(string(whole.Content)) {
			if record := p.asJSON(); record != nil && !yield(transcript.Record{Line: p.line, JSON: record}) {
				return
			}
		}
	}
}

func sectionsOf(content string) (all []section) {
	inQuery := false // inside <user_query>, pasted text may look like a heading
	for i, line := range strings.Split(strings.ReplaceAll(content, "\r\n", "\n"), "\n") {
		role, rest, hasColon := strings.Cut(line, ":")
		switch {
		case !inQuery && hasColon && (role == "user" || role == "assistant"):
			all = append(all, section{line: i + 1, heading: role, body: []string{rest}})
		case !inQuery && (strings.HasPrefix(line, callLabel) || strings.HasPrefix(line, "[Tool result]")):
			all = append(all, section{line: i + 1, heading: line})
		case len(all) > 0:
			all[len(all)-1].body = append(all[len(all)-1].body, line)
		}
		inQuery = (inQuery || strings.HasPrefix(line, "<user_query>")) && !strings.Contains(line, "</user_query>")
	}
	return all
}

func (p section) asJSON() []byte {
	const message = `{"role":%q,"message":{"content":[{%s}]}}`
	if tool, isCall := strings.CutPrefix(p.heading, callLabel); isCall {
		name := jsonscan.String(strings.TrimSpace(tool))
		return fmt.Appendf(nil, message, "assistant",
			fmt.Sprintf(`"type":"tool_use","name":%s,"input":%s`, name, p.input()))
	}
	if strings.HasPrefix(p.heading, "[") {
		return nil
	}
	words := jsonscan.String(strings.TrimSpace(strings.Join(p.body, "\n")))
	return fmt.Appendf(nil, message, p.heading, `"type":"text","text":`+string(words))
}

// input converts lines such as "  command: ls" to a JSON object. A value continues until the next such line.
func (p section) input() string {
	var keys, values []string
	for _, line := range p.body {
		key, value, hasColon := strings.Cut(strings.TrimPrefix(line, "  "), ": ")
		isName := key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") == ""
		if hasColon && isName && strings.HasPrefix(line, "  ") {
			keys, values = append(keys, key), append(values, value)
		} else if len(values) > 0 {
			values[len(values)-1] += "\n" + line
		}
	}
	for i, key := range keys {
		keys[i] = fmt.Sprintf("%q:%s", key, jsonscan.String(strings.TrimSpace(values[i])))
	}
	return "{" + strings.Join(keys, ",") + "}"
}
