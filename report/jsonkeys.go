package report

import (
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// The keys below are a contract: add to them, never change them.

const jsonVersion = 1

type runJSON struct {
	Version   int                   `json:"versao"`
	Date      string                `json:"data"`
	Totals    totalsJSON            `json:"totais"`
	Weeks     []weekJSON            `json:"semanas"`
	Records   []recordJSON          `json:"registros"`
	Groups    []groupJSON           `json:"grupos"`
	Proposals []protection.Proposal `json:"propostas"`
	Rules     []guardJSON           `json:"regras"`
	Warnings  []text.Warning        `json:"avisos"`
}

type totalsJSON struct {
	Files      int     `json:"arquivos"`
	Projects   int     `json:"projetos"`
	Sessions   int     `json:"sessoes"`
	Commands   int     `json:"comandos"`
	Records    int     `json:"registros"`
	Repeated   int     `json:"grupos_repetidos"`
	Across     int     `json:"grupos_entre_projetos"`
	Recurrence float64 `json:"reincidencia"`
	Outside    int     `json:"sessoes_fora"`

	UnreadMessages int `json:"mensagens_nao_lidas"`
	UnreadLessons  int `json:"licoes_nao_lidas"`
}

type weekJSON struct {
	Monday         string `json:"semana"`
	Lessons        int    `json:"licoes"`
	LessonRepeats  int    `json:"licoes_repetidas"`
	Sessions       int    `json:"sessoes"`
	SessionRepeats int    `json:"sessoes_repetidas"`
}

type recordJSON struct {
	ID      string       `json:"id"`
	Kind    record.Kind  `json:"tipo"`
	Project string       `json:"projeto"`
	File    string       `json:"arquivo"`
	Line    int          `json:"linha"`
	Date    string       `json:"data"`
	Problem string       `json:"problema"`
	Fix     string       `json:"correcao"`
	Rung    record.Rung  `json:"degrau"`
	Group   string       `json:"grupo"`
	Origin  string       `json:"origem,omitempty"`
	Session string       `json:"sessao,omitempty"`
	Command string       `json:"comando,omitempty"`
	Class   record.Class `json:"classe,omitempty"`
	Hidden  bool         `json:"oculto,omitempty"`
}

type groupJSON struct {
	ID          string      `json:"id"`
	Title       string      `json:"titulo"`
	Occurrences int         `json:"ocorrencias"`
	Said        int         `json:"dita_em,omitempty"`
	Projects    []string    `json:"projetos"`
	Rung        record.Rung `json:"degrau"`
	Target      record.Rung `json:"alvo"`
	Candidate   bool        `json:"candidato"`
	Points      int         `json:"pontos"`
	Maybe       []string    `json:"talvez"`
	Why         string      `json:"motivo"`
	Remedy      string      `json:"remedio,omitempty"`
	Trap        string      `json:"armadilha,omitempty"`
	Aliases     []string    `json:"apelidos,omitempty"`
	State       string      `json:"estado,omitempty"`
	Test        string      `json:"teste,omitempty"`
	Open        []string    `json:"abertos,omitempty"` // the projects that a proof elsewhere leaves open
	ByModel     bool        `json:"modelo,omitempty"`  // the user's model joined its records, or spoke of it

	Mechanism snapshot.Mechanism `json:"mecanismo,omitempty"`
}

type groupWithRecordsJSON struct {
	groupJSON
	Records []recordJSON `json:"registros"`
}

type searchJSON struct {
	Results []resultJSON `json:"resultados"`
}

type resultJSON struct {
	Group   string       `json:"grupo"`
	Title   string       `json:"titulo"`
	Remedy  string       `json:"remedio"`
	Partial bool         `json:"parcial,omitempty"`
	Records []recordJSON `json:"registros"`
}

type guardJSON struct {
	Rule    string            `json:"id"`
	Verdict snapshot.Verdict  `json:"veredito"`
	Since   string            `json:"desde"`
	Before  float64           `json:"por_semana_antes"`
	After   float64           `json:"por_semana_depois"`
	Blocks  int               `json:"bloqueios"`
	Leaks   int               `json:"vazamentos"`
	Action  string            `json:"acao"`
	Change  protection.Change `json:"mudanca,omitempty"`
	Cause   snapshot.Cause    `json:"causa,omitempty"`
	Lifts   int               `json:"liberada,omitempty"`

	Unprotected []string `json:"desprotegidos,omitempty"`
}

type retroJSON struct {
	Version     int            `json:"versao"`
	File        string         `json:"arquivo"`
	Request     string         `json:"pedido"`
	RequestLine int            `json:"linha_pedido"`
	Corrections []findingJSON  `json:"correcoes"`
	Errors      []findingJSON  `json:"erros"`
	Deviations  []findingJSON  `json:"desvios"`
	Question    string         `json:"pergunta,omitempty"`
	Warnings    []text.Warning `json:"avisos"`
}

type findingJSON struct {
	ID      string      `json:"id"`
	File    string      `json:"arquivo"`
	Line    int         `json:"linha"`
	Lines   []int       `json:"linhas"`
	Text    string      `json:"texto"`
	Command string      `json:"comando,omitempty"`
	Rung    record.Rung `json:"degrau"`
	Lesson  string      `json:"licao"`
}
