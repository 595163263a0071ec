package redact

import (
	"strings"
	"testing"
)

const random = "q7Xk2LmP9vRt4ZcW8nBd3HsJ6yFg1AeU"

// The secrets are made up, and put together here so that no scanner takes them for real.
var secrets = []struct{ before, secret, after string }{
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
	{"curl -fsSu eu:", "hunter2", " url"},
	{"curl -sb '", "sid=abc", "' url"},
	{"http -a eu:", "hunter2", " url"},
	{"smbclient -U eu%", "hunter2", " //h/s"},
	{"redis-cli -h db AUTH eu ", "hunter", " | head"},
	{"redis-cli CONFIG SET requirepass ", "hunter2", ""},
	{`printf '%s' "`, "hunter", `" | helm registry login --password-stdin`},
	{"echo ", "hunter", " | sudo -S ls"},
	{"gh auth login --with-token <<< ", "hunter", ""},
	{"htpasswd -nbB eu '", "two words", "' > users"},
	{"rabbitmqctl add_user eu ", "hunter", ""},
	{"vault login ", "hunter", ""},
	{"machine h\n  login eu\n  password ", "hunter", "\n"},
	{"alter role eu with encrypted password '", "hunter", "';"},
	{"ALTER USER eu IDENTIFIED WITH plugin BY '", "hunter", "'"},
	{"mongorestore -p ", "hunter", " dump"},
	{"ldapsearch -w ", "hunter", ""},
	{"7z x -p", "hunter", " a.7z"},
	{"keytool -keypass ", "hunter", ""},
	{"New-Thing -Password '", "hunter", "'"},
	{"java -Dtrust.dbpassword=", "hunter", ""},
	{"Uid=sa; Pwd=", "hunter", ";Db=x"},
	{"<ApiKey>", "abcdef", "</ApiKey>"},
	{`<add key="DbPassword" value="`, "hunter", `"/>`},
	{"- name: DB_PASSWORD\n  value: ", "hunter", ""},
	{`setenv("API_TOKEN", "`, "hunter", `")`},
	{"aws configure set aws_secret_access_key ", "abc123/def456", ""},
	{"https://discord.com/api/webhooks/123456789012345678901/", "abcdefghijklmnopqrstuvwx", ""},
	{"", "hvs" + ".abcdefghijklmnop12", ""},
	{"", "dckr" + "_pat_abcdefgh1234", ""},
	{"password=", "correct.horse", ""},
	{"password=", "ab(c4d", ""},
	{"a senha é ", "minha-senha-2", ""},
	{"a\n", "-----BEGIN OPENSSH PRIVATE" + " KEY-----\nabc\n-----END OPENSSH PRIVATE KEY-----", "\nb"},
	{"", "-----BEGIN RSA PRIVATE" + " KEY-----\ncut short", ""},
}

func TestSecretsGo(t *testing.T) {
	for _, c := range secrets {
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
password: yup.string() secret: Promise[str] token = auth.getToken() api_key=cfg.key password=req.body.pwd
password=$userPassword token=%API_TOKEN% secret: number eos_token="</s>" pad_token=endoftext
SESSION_SECRET_TTL=86400 JWT_TOKEN_ALGORITHM=HS256 AUTH_BACKEND=ldap DB_PASSWORD=/run/secrets/db
aws s3api put-object --key img/2026/a1.png; podman exec -u www:www app; kubectl describe secret api-login-v3
ansible --ask-become-pass all; git merge --verify-signature main; pass=42 fail=1
echo hello | wc; gh auth status; htpasswd -c users eu; docker login registry; curl -b jar.txt url
git push -u origin a:b
<key>Label</key> <password> is required; pick("password", "email"); a row is identified by position
secret_rotation_v2_enabled ssh-keygen -N "" -f id; login failed password expired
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

func TestSecretsInSentencesAndOtherLayouts(t *testing.T) {
	const secret = "Zq9" + "mel" + "Ao7x"
	for layout := range strings.SplitSeq(`troquei a senha para @, tenta de novo
a senha do banco de homologação do cliente agora é @
the password for the staging db is "@" now
I reset the admin password, it is @ again
log in with @ as the new password
@ é a senha, usa @ como senha
machine example.com password @ login ana
default login ana password @
machine example.com\n\tlogin ana\n\taccount shop\n\tpassword\t@\n
  password @
sql.Open("mysql", "ana:@&tcp(db:3306)/shop")
DSN=ana:x&@&unix(/run/db.sock)/shop
mysql://ana:@&tcp(db)/shop`, "\n") {
		s := strings.NewReplacer("@", secret, "&", "@", `\n`, "\n", `\t`, "\t").Replace(layout)
		got := Text(s)
		if strings.Contains(got, secret) || len(got) < len(s)-len(secret) || Text(got) != got {
			t.Errorf("%q became %q", s, got)
		}
	}
}

func TestWhatOnlyStandsBesideASecretsNameStays(t *testing.T) {
	for s := range strings.SplitSeq(`"price_per_token": 0.00042, CHUNK_TOKEN=4096 run --shelf-key 7.1
Token quota: ~40-160 a line; the pass mark is **65%**; SHOP_TOKEN 2025-08-19T07:45:12Z
APP_CREDENTIALS=/home/ana/gcp/service.json TOKEN=/var/run/secrets/token --token certs/ci.pem
the key one is internal/lexer2.go:837
key: 'Preferred-Delivery-Window', refreshToken: RotatingRefreshToken, client(api_key=api_key)
second pass: all green
the password is hashed to sha256 in auth/v2/hash.go. Version 2.1.0b1 is the next one
the default password works; on this machine the password prompt hangs; dial tcp(db:3306)
user:%s@tcp(db) user:$DB_PASS@tcp(db)`, "\n") {
		if got := Text(s); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}

func TestAPasswordThatSpellsItsVariableIsStillOne(t *testing.T) {
	if got := Text("DB_PASSWORD=db_password"); got != "DB_PASSWORD="+Mark {
		t.Errorf("got %q", got)
	}
}
