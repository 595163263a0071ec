package text

import "testing"

func TestChanged(t *testing.T) {
	const long = "zap --first one --second two --third three --fourth four "
	for _, c := range []struct{ before, after, was, is string }{
		{"zap a", "zap b", "zap a", "zap b"},
		{long + "old", long + "new", "zap … --fourth four old", "zap … --fourth four new"},
		{long + "x", long + "x -y", "zap … four x", "zap … four x -y"},
		{"zip " + long, "zap " + long, "zip zap --first one --second two…", "zap zap --first one --second two…"},
	} {
		if was, is := Changed(c.before, c.after, 40); was != c.was || is != c.is {
			t.Errorf("got %q and %q", was, is)
		}
	}
}
