package phrase

import (
	"slices"
	"testing"
)

// A needle of four bytes would leave the portable kernel no stride.
func TestALongerWordIsPreferredToOneWithRarerLetters(t *testing.T) {
	c := chooser{index: map[string]int{}}
	c.addPattern(0, new(compile(0, Parse("work order"))))
	if !slices.Equal(c.needles, []string{"order"}) {
		t.Errorf("the needles are %q", c.needles)
	}
}
