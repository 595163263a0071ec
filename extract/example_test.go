package extract_test

import (
	"fmt"
	"log"

	"jardim/extract"
	"jardim/internal/model/record"
)

func ExampleLessons() {
	src, err := extract.Lessons("testdata/FALHAS.md")
	if err != nil {
		log.Fatal(err)
	}
	for _, lesson := range src.Records {
		fmt.Printf("line %d, %s: %s\n", lesson.Line, lesson.Date, lesson.Problem)
	}
	// Output:
	// line 5, 2026-12-01: upload travou sem resposta
	// line 6, 2026-12-08: logo borrado no celular
}

func ExampleSniff() {
	meta, err := extract.Sniff("testdata/session.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(meta.Agent, meta.Cwd)
	// Output: claude /home/ana/loja
}

func ExampleTranscript() {
	src, _, err := extract.Transcript("testdata/session.jsonl", extract.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range src.Records {
		fmt.Printf("%s: %s\n", r.Kind, r.Problem)
	}
	// Output:
	// erro: bash: jq: command not found
	// correcao: that's wrong, I asked for the total
}

// Review keeps every message, where Transcript keeps only the corrections.
func ExampleReview() {
	_, steps, err := extract.Review("testdata/session.jsonl", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Printf("%s: %s\n", step.Kind, step.Text)
	}
	// Output:
	// mensagem: add up the orders
	// comando: jq length orders.json
	// mensagem: that's wrong, I asked for the total
}

// The records can be made again from the steps, without the file.
func ExampleDerive() {
	src, _, err := extract.Transcript("testdata/session.jsonl", extract.Options{})
	if err != nil {
		log.Fatal(err)
	}
	src.Records = nil
	extract.Derive(src, nil)
	fmt.Println(src.Records[0].Trap, src.Records[0].Subject)
	// Output: programa-ausente jq
}

func ExampleBatch() {
	src, err := extract.Lessons("testdata/FALHAS.md")
	if err != nil {
		log.Fatal(err)
	}
	batch := extract.Batch([]*record.Source{src})
	defer batch.Release()

	sources, err := extract.Sources(batch)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(batch.NumRows(), "row with", len(sources[0].Records), "records")
	// Output: 1 row with 2 records
}
