package store

import (
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/store/table"
)

type (
	rec  = record.Record
	step = record.Step
)

// Records are the columns of a record as extracted. The names are stored and
// exported: add to them, never rename.
var Records = table.Schema[rec]{
	table.String("id", func(r *rec) *string { return &r.ID }),
	table.Label("tipo", func(r *rec) *record.Kind { return &r.Kind }),
	table.Int("linha", func(r *rec) *int { return &r.Line }),
	table.String("data", func(r *rec) *string { return &r.Date }),
	table.Int("hora", func(r *rec) *int64 { return &r.Time }),
	table.String("problema", func(r *rec) *string { return &r.Problem }),
	table.String("correcao", func(r *rec) *string { return &r.Fix }),
	table.String("origem", func(r *rec) *string { return &r.Origin }),
	table.Int("vezes", func(r *rec) *int { return &r.Repeats }),
	table.String("evidencia", func(r *rec) *string { return &r.Evidence }),
	table.Label("ferramenta", func(r *rec) *string { return &r.Tool }),
	table.String("comando", func(r *rec) *string { return &r.Command }),
	table.String("culpado", func(r *rec) *string { return &r.Culprit }),
	table.String("funcionou", func(r *rec) *string { return &r.Retry }),
	table.String("assinatura", func(r *rec) *string { return &r.Signature }),
	table.Label("classe", func(r *rec) *record.Class { return &r.Class }),
	table.Label("armadilha", func(r *rec) *string { return &r.Trap }),
	table.String("assunto", func(r *rec) *string { return &r.Subject }),
	table.Bool("oculto", func(r *rec) *bool { return &r.Hidden }),
}

// storedRecords adds the columns that are stored and not exported.
var storedRecords = append(slices.Clone(Records), table.Int("entrada", func(r *rec) *int { return &r.Entry }))

var steps = table.Schema[step]{
	table.Label("tipo", func(s *step) *record.StepKind { return &s.Kind }),
	table.Int("chave", func(s *step) *uint64 { return &s.Key }),
	table.String("chamada", func(s *step) *string { return &s.CallID }),
	table.Int("linha", func(s *step) *int { return &s.Line }),
	table.Int("linha_resultado", func(s *step) *int { return &s.ResultLine }),
	table.Int("hora", func(s *step) *int64 { return &s.Time }),
	table.Label("ferramenta", func(s *step) *string { return &s.Tool }),
	table.String("texto", func(s *step) *string { return &s.Text }),
	table.String("digitado", func(s *step) *string { return &s.Typed }),
	table.Int("resumo", func(s *step) *uint64 { return &s.Digest }),
	table.Label("cwd", func(s *step) *string { return &s.Cwd }),
	table.Label("ramo", func(s *step) *string { return &s.Branch }),
	table.String("campos", func(s *step) *string { return &s.Fields }),
	table.Label("resultado", func(s *step) *record.Outcome { return &s.Outcome }),
	table.Int("codigo", func(s *step) *int { return &s.ExitCode }),
	table.String("saida", func(s *step) *string { return &s.Output }),
	table.Int("marcas", func(s *step) *record.Flags { return &s.Flags }),
}

var warnings = table.Schema[text.Warning]{
	table.Int("linha", func(w *text.Warning) *int { return &w.Line }),
	table.String("mensagem", func(w *text.Warning) *string { return &w.Message }),
}

// Sources is the store's table: a row for each source, so that one file is complete in itself.
var Sources = table.Schema[record.Source]{
	table.String("arquivo", func(s *record.Source) *string { return &s.Path }),
	table.Int("tamanho", func(s *record.Source) *int64 { return &s.Size }),
	table.Int("modificado", func(s *record.Source) *int64 { return &s.Modified }),
	table.Int("bordas", func(s *record.Source) *uint64 { return &s.Edges }),
	table.Int("leitor", func(s *record.Source) *int { return &s.Reader }),
	table.Int("redator", func(s *record.Source) *int { return &s.Redactor }),
	table.Int("catalogo", func(s *record.Source) *uint64 { return &s.Traps }),
	table.Int("pistas", func(s *record.Source) *uint64 { return &s.Cues }),
	table.Bool("sumiu", func(s *record.Source) *bool { return &s.Gone }),
	table.String("repositorio", func(s *record.Source) *string { return &s.Home }),
	table.String("agente", func(s *record.Source) *string { return &s.Agent }),
	table.String("sessao", func(s *record.Source) *string { return &s.ID }),
	table.String("mae", func(s *record.Source) *string { return &s.Parent }),
	table.String("cwd", func(s *record.Source) *string { return &s.Cwd }),
	table.Bool("subagente", func(s *record.Source) *bool { return &s.Subagent }),
	table.Int("inicio", func(s *record.Source) *int64 { return &s.Start }),
	table.String("remoto", func(s *record.Source) *string { return &s.Remote }),
	table.String("principal", func(s *record.Source) *string { return &s.MainCopy }),
	table.String("cursor", func(s *record.Source) *string { return &s.Cursor }),
	table.List("passos", func(s *record.Source) *[]step { return &s.Steps }, steps),
	table.List("registros", func(s *record.Source) *[]rec { return &s.Records }, storedRecords),
	table.List("avisos", func(s *record.Source) *[]text.Warning { return &s.Warnings }, warnings),
}
