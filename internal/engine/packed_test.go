package engine

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

func TestPackedAndWholeFindingsComeBackInOrder(t *testing.T) {
	fixes := []*rules.Fix{nil, {}, {Safe: true}}
	var all collection
	var want []rules.Finding
	shared := packer{}
	for i := range 5000 {
		file := &rules.File{Path: fmt.Sprintf("%04d.txt", i), Text: []byte("gate\né gate gate\n"), Terse: true}
		var findings []rules.Finding
		for j, start := range []int{0, 8, 13} {
			finding := file.At(start, start+4, "it is retired")
			finding.Fix = fixes[(i+j)%len(fixes)]
			finding.Rename = &rules.Rename{Old: "gate", Role: rules.Role(j), OrFile: i%5 == 0}
			findings = append(findings, finding)
		}
		want = append(want, findings...)
		list, ok := shared.pack(findings)
		if !ok {
			t.Fatal("terse findings were not packed")
		}
		if i%3 == 0 {
			all.lists = append(all.lists, []rules.Finding{findings[2], findings[0]})
			list.findings = list.findings[1:2]
		}
		all.packed = append(all.packed, list)
	}
	if !reflect.DeepEqual(all.findings(), want) {
		t.Error("the findings came back changed")
	}
}
