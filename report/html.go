package report

import (
	"bytes"
	_ "embed"
	"html/template"
	"strings"

	"github.com/yuin/goldmark"

	"jardim/internal/model/snapshot"
)

//go:embed page.html
var pageTemplate string

const htmlEvidence = 30

type htmlPage struct {
	Language, Title         string
	Totals, Headlines, More template.HTML
	Charts                  []htmlChart
	Ladder                  []htmlRung
	Projects                []string
	Map                     []htmlRow
	Cards                   []htmlCard
	Before, After           []htmlSection // the candidates
}

type htmlCard struct {
	Heading, Body, Evidence, Footer template.HTML
	Summary                         string
}

type htmlSection struct {
	Title string
	Body  template.HTML
}

// HTML returns the report as one page that needs no network and no script.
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
	data := htmlPage{
		Language: p.Language.Pick("pt-BR", "en"),
		Title:    p.t("title", p.Today),
		Totals:   rendered(p.totals()),
	}
	if len(p.Records) == 0 {
		data.After = renderedSections(p.guards(), p.read())
		return data
	}
	data.Headlines = rendered(p.headlines())
	data.Charts = p.charts()
	data.Ladder = p.ladder()
	data.Projects, data.Map = p.projectMap()
	data.Before = renderedSections(p.recent())
	data.Cards = p.htmlCards()
	data.More = rendered(p.moreCandidates())
	data.After = renderedSections(p.afterCandidates()...)
	return data
}

func (p page) htmlCards() []htmlCard {
	var cards []htmlCard
	for i, g := range p.top() {
		c := p.card(i+1, g, htmlEvidence)
		cards = append(cards, htmlCard{
			Heading:  rendered(c.heading),
			Body:     rendered(c.body),
			Evidence: rendered(c.evidence),
			Footer:   rendered(c.footer),
			Summary:  p.t("evidence", len(g.Occurrences)),
		})
	}
	return cards
}

// rendered is safe twice over: the Markdown has the user's text escaped, and goldmark drops raw HTML.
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
