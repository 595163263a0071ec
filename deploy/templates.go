package deploy

import (
	"embed"
	"encoding/xml"
	"fmt"
	"strings"
	"text/template"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

//go:embed templates
var templates embed.FS

// writtenMark is in each file that a scheduler writes, with whenMark and the cron expression after it.
const writtenMark, whenMark = "Written by `jardim agendar`", "quando: "

func render[T any](file string, fields T) string {
	var out strings.Builder
	named := template.New(file).Funcs(template.FuncMap{"xml": xmlText})
	if err := template.Must(named.ParseFS(templates, "templates/"+file)).Execute(&out, fields); err != nil {
		panic(err) // the templates are embedded, and each is tested
	}
	return out.String()
}

func xmlText(s string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(s)) // a Builder does not fail
	return out.String()
}

// readOwn reads a scheduler's file, and fails if jardim did not write it.
func readOwn(path string) (string, error) {
	data, _ := fsx.Read(path)
	content := text.Characters(data)
	if content != "" && !strings.Contains(content, writtenMark) {
		return "", fmt.Errorf("%s was not written by jardim; move it away first", path)
	}
	return content, nil
}

// whenIn returns the cron expression that a scheduler's file was written for.
func whenIn(content string) string {
	_, rest, _ := strings.Cut(content, whenMark)
	when, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(when)
}
