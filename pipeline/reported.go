package pipeline

import (
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/model/snapshot"
)

// reports holds the candidates of one scope's last two reports. A second run on a day compares with the same earlier
// report as the first did.
type reports struct {
	Date   string            `json:"data"`
	Last   snapshot.Reported `json:"ultimo"`
	Before snapshot.Reported `json:"anterior"`
}

func (g *Garden) reportsFile() string { return g.Dirs.InData("relatorios.json") }

func (g *Garden) reportsByScope() map[string]reports {
	all := map[string]reports{}
	if datafile.ReadJSON(g.reportsFile(), &all) != nil || all == nil {
		return map[string]reports{} // it only affects the order of a report, and this run writes it again
	}
	return all
}

// reportedBefore returns the last report of a scope before a day, as far as that is known.
func (g *Garden) reportedBefore(scope, day string) snapshot.Reported {
	switch known := g.reportsByScope()[scope]; {
	case day > known.Date:
		return known.Last
	case day == known.Date:
		return known.Before
	}
	return snapshot.Reported{}
}

func (g *Garden) noteReported(s *snapshot.Snapshot) error {
	all := g.reportsByScope()
	if s.Today < all[s.Scope].Date {
		return nil
	}
	all[s.Scope] = reports{Date: s.Today, Last: s.Reported(), Before: s.Earlier}
	return datafile.WriteJSON(g.reportsFile(), all, fsx.Private)
}
