package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/yuin/goldmark"

	"jardim/internal/base/text"
	"jardim/internal/model/snapshot"
)

//go:embed page.html
var pageTemplate string

//go:embed page.js
var pageScript string

const htmlEvidence = 30

type htmlPage struct {
	Language, Title  string
	Totals, Notes    template.HTML
	Rules            []htmlSection
	Cards, MoreCards []htmlCard
	NoCards          bool
	Charts           []htmlChart
	Ladder           []htmlRung
	Map              htmlMap
	After            []htmlSection
	Script           template.JS
	ScriptHash       string // the one script that the page may run
}

type htmlCard struct {
	Place                   int
	Heading, Body, Evidence template.HTML
	Command, Summary, Weeks string
	Projects                string
	History                 []htmlWeek
}

type htmlSection struct {
	Title string
	Body  template.HTML
}

// HTML returns the report as one page that needs no network, and reads as well without its script.
func HTML(s *snapshot.Snapshot, dir string) ([]byte, error) {
	p := page{Snapshot: s, dir: dir}
	layout, err := template.New("page").Funcs(template.FuncMap{"t": p.t}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, p.htmlPage())
	return out.Bytes(), err
}

func (p page) htmlPage() htmlPage {
	hash := sha256.Sum256([]byte(pageScript))
	data := htmlPage{
		Language:   p.Language.Pick("pt-BR", "en"),
		Title:      p.t("title", p.Today),
		Totals:     rendered(p.totals()),
		Script:     template.JS(pageScript),
		ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	}
	if len(p.Records) == 0 {
		data.After = renderedSections(p.guards(), p.read())
		return data
	}
	data.Notes = rendered(p.trendNotes())
	data.Rules = renderedSections(p.rulesThisWeek())
	cards, shown := p.htmlCards(), len(p.queue())
	data.Cards, data.MoreCards = cards[:shown], cards[shown:]
	data.NoCards = len(data.Cards) == 0
	data.Charts = p.charts()
	data.Ladder = p.ladder()
	data.Map = p.projectMap()
	data.After = renderedSections(section{p.t("queue.rest"), p.rest()})
	if p.Long {
		data.After = renderedSections(append([]section{p.recent()}, p.afterCandidates()...)...)
	}
	return data
}

// htmlCards has every candidate, so that the filter finds any. Those past the top have less evidence.
func (p page) htmlCards() []htmlCard {
	var cards []htmlCard
	queued := len(p.queue())
	for i, g := range p.WithResting() {
		it, evidence := p.item(i+1, g), p.cardEvidence(g, evidenceShown)
		if i < queued {
			evidence = p.cardEvidence(g, htmlEvidence)
		}
		card := htmlCard{
			Place:    i,
			Heading:  rendered(it.heading),
			Body:     rendered(paragraphs(it.cost, it.fix, it.mechanism)),
			Evidence: rendered(paragraphs(evidence, p.t("group", code(g.ID))+" · "+escape(p.why(g)))),
			Command:  it.command,
			Summary:  p.t("evidence", len(g.Occurrences)),
			Projects: text.Line(strings.Join(g.Projects, ", ")),
		}
		if i < min(doNow, queued) {
			card.Body = rendered(paragraphs(it.evidence, it.cost, it.fix, it.mechanism))
		}
		if i < queued {
			card.History, card.Weeks = p.history(g)
		}
		cards = append(cards, card)
	}
	return cards
}

// rendered turns Markdown into HTML. The user's text is already escaped, and goldmark also drops raw HTML.
func rendered(markdown string) template.HTML {
	var out strings.Builder
	_ = goldmark.Convert([]byte(markdown), &out) // a Builder never fails
	return template.HTML(out.String())
}

func renderedSections(sections ...section) []htmlSection {
	var all []htmlSection
	for _, s := range sections {
		if s.body != "" {
			all = append(all, htmlSection{Title: s.title, Body: rendered(s.body)})
		}
	}
	return all
}

// IsPage reports whether some content is a page that [HTML] wrote, by the policy and the colours in its head.
func IsPage(content []byte) bool {
	head, _, _ := bytes.Cut(content, []byte("</style>"))
	return bytes.Contains(head, []byte(`content="default-src 'none'; style-src 'unsafe-inline'`)) &&
		bytes.Contains(head, []byte("--leaf:"))
}
