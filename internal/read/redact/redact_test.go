package redact

import (
	"strings"
	"testing"
)

// The secrets are made up, and put together here so that no scanner takes them for real.
func TestSecretsGo(t *testing.T) {
	const random = "q7Xk2LmP9vRt4ZcW8nBd3HsJ6yFg1AeU"
	for _, c := range []struct{ before, secret, after string }{
		{"key ", "sk-" + "ant-api03-" + random, " x"},
		{"", "ghp" + "_" + random, ""},
		{"id=", "AKIA" + "IOSFODNN7EXAMPLE", ""},
		{"", "xox" + "b-1234567890-abcdefghij", ""},
		{"", "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.abc123", ""},
		{"", random, ""},
		{"https://api.example.com/", "bot123456789:AA" + random, "/send"},
		{"postgres://app:", "s3n@ha", "@db:5432/app"},
		{"https://app:", "a/b+c", "@host/x"},
		{"redis://:", "senha", "@host"},
		{"export DB_PASSWORD=", "hunter", " && x"},
		{`SENHA_BANCO="`, "duas palavras", `" y`},
		{"GROQ_API_KEY=", "abcdef", ""},
		{"PGPASSWORD=", "a&b", " psql"},
		{"x --password ", "hunter2", " y"},
		{"x --api-key=", "abcdef", ""},
		{"x --token '", "abc", "'"},
		{"mysql -u root -p", "hunter2", " db"},
		{"sshpass -p ", "hunter2", " ssh"},
		{"curl -u eu:", "hunter2", " url"},
		{`curl -H "Authorization: Bearer `, "abcdef", `"`},
		{`-H 'X-Api-Key: `, "abc123def", `'`},
		{"Cookie: ", "a=b; c=d", "\n"},
		{`{"clientSecret": "`, "abcdef", `"}`},
		{`{\"password\":\"`, "abcdef", `\"}`},
		{"https://h/x?a=1&access_token=", "abcdef", "&b=2"},
		{"senha: ", "minhasenha", ""},
		{"a senha do banco é ", "Trocar123", ", tá"},
		{"https://hooks.slack.com/services/T0/B0/", "abcdefghijklmnopqrstuvwx", ""},
		{"https://", "abcdefghijklmnopqrst", "@host/x"},
		{"", "SG" + ".abcdefgh.ijklmnop", "."},
		{"", "sk-" + "abcdefghijklmnopqrstuvwxyzabc", ""},
		{"x --key ", "abc123", ""},
		{"token: ", "abcdefghijklmnopqrst", ""},
		{"token: ", "123456789012", ""},
		{"DB_PASS=", "abc", ",x=1"},
		{"a\n", "-----BEGIN OPENSSH PRIVATE" + " KEY-----\nabc\n-----END OPENSSH PRIVATE KEY-----", "\nb"},
		{"", "-----BEGIN RSA PRIVATE" + " KEY-----\ncut short", ""},
	} {
		got := Text(c.before + c.secret + c.after)
		if want := c.before + Mark + c.after; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if again := Text(got); again != got {
			t.Errorf("%q changed again, to %q", got, again)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for s := range strings.SplitSeq(`mkdir -p a/b; docker run -u 1000:1000 -p 80:80 x
TOKEN=$GITHUB_TOKEN --password-stdin --token-file ./t max_tokens=4096 PWD=/a
SyntaxError: Unexpected token: else
--- PASS: TestTokenExchangeRejectsExpiredCredentials2
FATAL: password authentication failed; a senha expirou; o token venceu
git show 9fceb02d0ae598e95dc970b74767f19372d61af8 123e4567-e89b-12d3-a456-426614174000
https://example.com:8080/a@b ssh://git@host/x sort --key 2 sk-learn
TOKEN= command; x --no-token abcdef; x --token -v; mysql -p database; sort_key=abcdef
token: abcdefghijklmnopqrs token: 12345678901 token: ab123 npm_config_registry_of_our_own_company
Exception: AbstractSingletonProxyFactoryBean2Impl3 secretPath=abcdef
TestHTTP2ServerSendsGOAWAYAfter30Seconds`, "\n") {
		if got := Text(s); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add(`curl -u a:b https://x:y@z --token "t" PASSWORD=1 Bearer abc123 senha é x`)
	f.Fuzz(func(t *testing.T, s string) {
		if got := Text(s + "\nAPI_KEY=zq9zq9zq9"); strings.HasSuffix(got, "API_KEY=zq9zq9zq9") {
			t.Errorf("the secret after %q stayed", s)
		}
	})
}
