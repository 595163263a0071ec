package history

import (
	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/model/group"
	"jardim/internal/store/table"
)

// identity is one row of what earlier runs called the groups.
type identity struct {
	kind      identityKind
	id, group string
	born      int
}

// identityKind says what a row's id names. The values are store contents.
type identityKind string

const (
	ofRecord identityKind = "registro"
	ofGroup  identityKind = "grupo"
	ofAlias  identityKind = "apelido"
)

var identitySchema = table.Schema[identity]{
	table.String("tipo", func(i *identity) *identityKind { return &i.kind }),
	table.String("id", func(i *identity) *string { return &i.id }),
	table.String("grupo", func(i *identity) *string { return &i.group }),
	table.Int("ordem", func(i *identity) *int { return &i.born }),
}

func loadIdentities(batch arrow.Record, into group.Identities) error {
	rows, err := identitySchema.Rows(batch)
	for _, row := range rows {
		switch row.kind {
		case ofRecord:
			into.OfRecord[row.id] = row.group
		case ofGroup:
			into.Born[row.id] = row.born
		case ofAlias:
			into.Alias[row.id] = row.group
		}
	}
	return err
}

// SaveIdentities keeps the groups' ids for later runs, if they changed.
func (h *History) SaveIdentities(known group.Identities) error {
	if known.Equal(h.Identities) {
		return nil
	}
	rows := make([]identity, 0, len(known.OfRecord)+len(known.Born))
	for id, to := range known.OfRecord {
		rows = append(rows, identity{kind: ofRecord, id: id, group: to})
	}
	for id, born := range known.Born {
		rows = append(rows, identity{kind: ofGroup, id: id, born: born})
	}
	for id, to := range known.Alias {
		rows = append(rows, identity{kind: ofAlias, id: id, group: to})
	}
	return h.store.Write(groupsFile, identitySchema.Batch(table.Pointers(rows)))
}
