package deploy

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func mustParseWhen(t *testing.T, expression string) When {
	t.Helper()
	when, err := ParseWhen(expression)
	if err != nil {
		t.Fatal(err)
	}
	return when
}

func TestExpressions(t *testing.T) {
	for _, c := range []struct {
		given, normal string
		calendars     []string
	}{
		{DefaultWhen, "30 7 * * 1", []string{"Mon *-*-* 07:30:00"}},
		{" 0  8 ? * 7", "0 8 * * 0", []string{"Sun *-*-* 08:00:00"}},
		{"0 8 * * 5-7", "0 8 * * 5-6,0", []string{"Sun,Fri,Sat *-*-* 08:00:00"}},
		{"*/30 * * * *", "*/30 * * * *", []string{"*-*-* *:00,30:00"}},
		{"59 23 31 1,12 *", "59 23 31 1,12 *", []string{"*-01,12-31 23:59:00"}},
		{"0 8 1 * mon", "0 8 1 * mon", []string{"Mon *-*-* 08:00:00", "*-*-01 08:00:00"}},
		{"5/30 8 * * 1,*", "5-59/30 8 * * *", []string{"*-*-* 08:05,35:00"}},
		{"0 8 */15 * 1", "0 8 1-31/15 * 1", []string{"Mon *-*-* 08:00:00", "*-*-01,16,31 08:00:00"}},
		{"0 8 1 * */6", "0 8 1 * 0-6/6", []string{"Sun,Sat *-*-* 08:00:00", "*-*-01 08:00:00"}},
		{"0 8 */15 * *", "0 8 */15 * *", []string{"*-*-01,16,31 08:00:00"}},
		{"@weekly", "@weekly", []string{"Sun *-*-* 00:00:00"}},
	} {
		when := mustParseWhen(t, c.given)
		if when.String() != c.normal || !slices.Equal(when.calendars(), c.calendars) {
			t.Errorf("%q: got %q and %q", c.given, when, when.calendars())
		}
	}
}

func TestBadExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		"":                      "is not a cron expression",
		"61 7 * * 1":            "is not a cron expression",
		"0 0 30 2 *":            "never happens",
		"CRON_TZ=UTC 0 7 * * 1": "names a time zone",
	} {
		if _, err := ParseWhen(expression); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", expression, err, want)
		}
	}
}

func TestLongestGap(t *testing.T) {
	const day = 24 * time.Hour
	from := time.Date(2026, time.January, 15, 0, 0, 0, 0, time.UTC)
	for expression, want := range map[string]time.Duration{
		DefaultWhen:   7 * day,
		"0 8 * * 1-5": 3 * day,
		"@monthly":    31 * day,
		"* * * * *":   time.Minute,
	} {
		if got := mustParseWhen(t, expression).LongestGap(from); got != want {
			t.Errorf("%q: got %v, want %v", expression, got, want)
		}
	}
}
