package lessons

import (
	"cmp"
	"strings"
)

// memoryNote reads one of the notes that an agent keeps for itself, and reports whether the file was one.
// Only a note of feedback is a lesson. Its text is the rule, and "Why" tells what went wrong.
func (p *parser) memoryNote(f front, root *section) bool {
	kind := strings.ToLower(cmp.Or(f.Type, f.Metadata.Type))
	if kind != "feedback" && (f.Name == "" || kind != "user" && kind != "project" && kind != "reference") {
		return false
	}
	p.isMemory = true
	p.drafts, p.warnings = nil, nil
	if kind != "feedback" {
		return true
	}
	said, others := p.gather(root)
	for _, other := range others {
		p.readTree(&said, other, noRole)
	}
	advice := cmp.Or(said.get(noRole), f.Description)
	p.add(draft{
		line:    1,
		problem: joinText(joinText(cmp.Or(f.Description, f.Name, advice), said.get(problem)), said.get(cause)),
		fix:     joinText(joinText(advice, said.get(fix)), said.get(rule)),
		written: cellDate(cmp.Or(f.Date, said.get(date))),
	})
	return true
}
