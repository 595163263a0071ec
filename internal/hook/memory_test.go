package hook

import (
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"jardim/internal/config"
)

func TestOneOfManyParallelClaimsWins(t *testing.T) {
	session := memoryOf(config.Dirs{Data: t.TempDir()}, "s")
	var wins atomic.Int32
	var claims sync.WaitGroup
	for range 16 {
		claims.Go(func() {
			first, err := session.Claim(fact{"rule"})
			if err != nil {
				t.Error(err)
			}
			if first {
				wins.Add(1)
			}
		})
	}
	claims.Wait()
	if wins.Load() != 1 || !session.Has(fact{"rule"}) {
		t.Errorf("%d claims won", wins.Load())
	}
	session.Release(fact{"rule"})
	if session.Has(fact{"rule"}) {
		t.Error("a released fact is still claimed")
	}
}

func TestANewSessionSweepsOnlyTheLongSilent(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	claim := func(name string) sessionMemory {
		session := memoryOf(dirs, name)
		if first, err := session.Claim(fact{"rule"}); !first || err != nil {
			t.Fatalf("%s: first %v, error %v", name, first, err)
		}
		return session
	}
	old, recent := claim("old"), claim("recent")
	longAgo := time.Now().Add(-2 * memoryLife)
	if err := os.Chtimes(old.dir, longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	claim("new")
	if old.Has(fact{"rule"}) || !recent.Has(fact{"rule"}) {
		t.Errorf("old kept: %v, recent kept: %v", old.Has(fact{"rule"}), recent.Has(fact{"rule"}))
	}
}
