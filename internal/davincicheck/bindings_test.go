package davincicheck

import (
	"testing"

	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/rules"
)

func FuzzBindingsAndExports(f *testing.F) {
	f.Add("- `/cart` -> `Cart` (a2)\n- /pay → TBD\n\n| Page | Pencil screen |\n|-|-|\n| / | shop.pen#a1 |")
	f.Add("## Exports\n\n![a](../a%20b.png) **c.PNG**, `d e.jpg` [f][g]\n\n[g]: h.svg\n```\nopen")
	f.Fuzz(func(t *testing.T, text string) {
		doc := newDocument(&rules.File{Text: []byte(text)})
		marktest.CheckBounds(t, text, doc.bindings(), doc.mentions(imageExtensions()...))
		if doc.hidesRecord() {
			marktest.CheckBounds(t, text, doc.openBlock())
		}
	})
}
