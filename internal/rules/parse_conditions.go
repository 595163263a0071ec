package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"jardim/internal/base/jsonscan"
	"jardim/internal/model/protection"
)

// readConditions reads a rule's se. An unknown or empty condition is an error: without it the rule would act on calls
// that it was meant to leave alone.
func (d *draft) readConditions(object jsonscan.Value) {
	if object.Present() && !object.IsObject() {
		d.err = errors.New(`se must be an object, as in {"ramo": "^main$"}`)
		return
	}
	s := jsonscan.New(object)
	s.Object(func(key []byte) {
		value := s.Value()
		if texts := value.Texts(); len(texts) == 0 || slices.Contains(texts, "") {
			d.err = fmt.Errorf("se: %s needs some text", key)
		}
		d.readCondition(key, value)
	})
}

func (d *draft) readCondition(key []byte, value jsonscan.Value) {
	switch protection.ConditionKey(key) {
	case protection.OnBranch:
		d.If.Branch = d.mustBePattern(key, value)
	case protection.IfExists:
		d.If.Exists = d.mustBeGlobs(key, value)
	case protection.IfMissing:
		d.If.Missing = d.mustBeGlobs(key, value)
	case protection.IfNotPassed:
		d.If.NotPassed = d.mustBePattern(key, value)
	case protection.IfChanged:
		d.If.Changed = d.mustBeGlobs(key, value)
	case protection.IfUnchanged:
		d.If.Unchanged = d.mustBeGlobs(key, value)
	case protection.IfProbe:
		d.If.Probe = d.mustBeText(key, value)
	case protection.OnDisk:
		d.If.Disk = protection.DiskCheck(value.Text())
		if !d.If.Disk.IsKnown() {
			d.err = fmt.Errorf("disco: there is no check %s", value)
		}
	default:
		d.err = fmt.Errorf("se: %q is not ramo, existe, falta, mudou, nao_mudou, sem_passar, sonda or disco", key)
	}
}

func (d *draft) mustBeGlobs(key []byte, value jsonscan.Value) []string {
	globs := value.Texts()
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			d.err = fmt.Errorf("%s: %q is not a valid glob", key, glob)
		}
	}
	return globs
}
