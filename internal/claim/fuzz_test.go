package claim_test

import (
	"testing"

	"github.com/driftvet/driftvet/internal/claim"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/marktest"
)

func FuzzFind(f *testing.F) {
	f.Add("# Status\r\n- [x] The design is complete.\r\n- ~~not~~ design-complete, e.g. for login\r\n")
	f.Add("---\nstatus: done\n---\n| change | state |\n|-|-|\n| login | ｄｅｓｉｇｎ complete |\n> Status: design pass\n")
	f.Fuzz(func(t *testing.T, text string) {
		at, _ := claim.Find(markdown.Parse([]byte(text)), []byte(text), "login")
		marktest.CheckBounds(t, text, at)
	})
}
