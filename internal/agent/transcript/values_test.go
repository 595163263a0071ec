package transcript

import "testing"

func TestPredicts(t *testing.T) {
	for s, want := range map[string]bool{
		"Previsão: dá 3":                      true,
		"Vou rodar. PREVISAO: falha":          true,
		"**Prediction:** green":               true,
		"## Previsão\n\ndá 3":                 true,
		"## Previsão\n\n\ndá 3":               false,
		"Previsão\ndá 3":                      false,
		"um imprevisto: x":                    false,
		"Previsão:":                           false,
		"falta a linha Previsão: x":           false,
		"# Previsão: <o que você espera ver>": false,
	} {
		if Predicts(s) != want {
			t.Errorf("Predicts(%q) = %v", s, !want)
		}
	}
}

func TestCallPredicts(t *testing.T) {
	for _, c := range []struct {
		command, description string
		want                 bool
	}{
		{"# Prediction: green\ngo test", "", true},
		{"go test", "Run the tests (prediction: green)", true},
		{"echo '# Prediction: green'", "", false},
		{`echo "# Prediction: green"`, "", false},
		{"go test", "Run: the tests", false},
	} {
		if CallPredicts(c.command, c.description) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestSpellingsOfTime(t *testing.T) {
	for _, written := range []string{
		"2026-12-02T12:00:01Z", "2026-12-02 12:00:01.250Z", "2026-12-02T09:00:01-0300", "2026-12-02T12:00:01",
	} {
		if moment, ok := ParseTime(quoted(written)); !ok || moment.Unix() != 1796212801 {
			t.Errorf("%s: got %v, %v", written, moment, ok)
		}
	}
}

func TestPiecesOfText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{TextOf([]byte(`[{"text":"a"},{"image":"x"},{"text":"b"}]`), 10), "a\nb"},
		{TextOf(quoted("one secretsecret middle secretsecret\nend"), 10), "one\nend"},
		{LocalPath("file:///a%20b"), "/a b"},
		{LocalPath("/a%20b"), "/a%20b"},
		{WithoutElements("<x>1</x>a<x>2</x> <y>3", "x", "y"), "a"},
		{Element("a<x>1</x>", "x"), "1"},
		{WithoutHeader("Wall time: 1\nOutput:boom"), "boom"},
		{WithoutHeader("its Output:boom"), "its Output:boom"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
