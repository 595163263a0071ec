package record

import "testing"

func TestRemoteOf(t *testing.T) {
	for _, url := range []string{
		"git@example.com:Ana/loja.git",
		"ssh://git@example.com:2222/ana/loja.git",
		"https://ana:p/w@d@example.com/ana/loja/",
		"https://example.com/ana/loja?token=x",
	} {
		if got := RemoteOf(url); got != "example.com/ana/loja" {
			t.Errorf("%s: got %q", url, got)
		}
	}
	if got := RemoteOf(""); got != "" {
		t.Errorf("no remote: got %q", got)
	}
}
