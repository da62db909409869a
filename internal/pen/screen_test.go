package pen_test

import (
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/pen"
)

func TestDigestFollowsWhatIsSeen(t *testing.T) {
	const design = `{"version": "2.8", "variables": {"ink": {"value": "#111"}, "unused": {"value": "#222"}},
		"children": [
			{"id": "home", "name": "Home", "x": 10, "width": 390, "children": [{"id": "b", "y": 5, "ref": "button"}]},
			{"id": "button", "x": 20, "children": [{"id": "t", "content": "Buy", "fill": "$ink", "ref": "button"}]},
			{"id": "cart", "children": [{"id": "c", "content": "Empty"}]}]}`
	digest := func(text string) string {
		parsed, err := pen.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return parsed.Digest("home")
	}
	for _, edit := range []struct {
		from, to string
		shows    bool
	}{
		{from: `"x": 10`, to: `"x": 900, "y": 1`},
		{from: `"x": 20`, to: `"x": 0`},
		{from: `"Home"`, to: `"Start"`},
		{from: `"x": 10, "width": 390`, to: "\"width\":\r\n390.0, \"x\": 10"},
		{from: `"Buy"`, to: `"\u0042uy"`},
		{from: "Empty", to: "Full"},
		{from: "#222", to: "#333"},
		{from: "390", to: "400", shows: true},
		{from: `"y": 5`, to: `"y": 6`, shows: true},
		{from: "Buy", to: "Pay", shows: true},
		{from: "#111", to: "#333", shows: true},
	} {
		changed := digest(strings.Replace(design, edit.from, edit.to, 1)) != digest(design)
		if changed != edit.shows {
			t.Errorf("%s to %s: the digest changed is %v", edit.from, edit.to, changed)
		}
	}
}
