package approval

import (
	"bytes"
	"slices"
	"strconv"

	"jardim/internal/base/datafile"
	"jardim/internal/rules"
)

// ImportFile copies another rule file's entries whole, and returns the ids that were new.
func (d Proposals) ImportFile(path string) (added []string, err error) {
	other, err := datafile.EditJSON(path, "[]")
	if err != nil {
		return nil, err
	}
	keepBuiltIn(other)
	for _, rule := range other.Root().Children() {
		err := d.editList(idOf(rule), func(doc *datafile.Document, _ datafile.Node) error {
			isThis := func(own datafile.Node) bool { return isSameRule(own, rule) }
			if slices.ContainsFunc(doc.Root().Children(), isThis) {
				return nil
			}
			added = append(added, idOf(rule))
			return doc.Append(doc.Root(), "", rule.Value)
		})
		if err != nil {
			return added, err
		}
	}
	return added, nil
}

// keepBuiltIn renames, in memory, an imported rule whose id would make it replace a built-in rule.
func keepBuiltIn(file *datafile.Document) {
	for _, rule := range file.Root().Children() {
		pattern := rule.Value.Get("padrao").Text()
		if idOf(rule) == rules.BuiltIn && pattern != "" && pattern != rules.KitPattern {
			_ = file.Replace(rule.Get("id"), strconv.Quote(rules.BuiltIn+"-kit")) // it is valid JSON
		}
	}
}

// isSameRule goes by the id. Rules with none are told apart by their trigger.
func isSameRule(a, b datafile.Node) bool {
	differs := func(key string) bool { return !bytes.Equal(a.Value.Get(key), b.Value.Get(key)) }
	return idOf(a) == idOf(b) && (idOf(a) != "" ||
		!slices.ContainsFunc([]string{"padrao", "conteudo", "erro"}, differs))
}
