package engine

import (
	"reflect"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

func TestUsesThatDifferInAnyFieldAreNotShared(t *testing.T) {
	for field := range reflect.TypeFor[rules.Rename]().Fields() {
		var plain, changed rules.Rename
		value := reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index)
		switch value.Kind() {
		case reflect.String:
			value.SetString("a")
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		default:
			value.SetUint(1)
		}
		if isSameUse(&plain, &changed) {
			t.Errorf("isSameUse does not compare %s", field.Name)
		}
	}
}

func TestPackingKeepsEveryFinding(t *testing.T) {
	file := &rules.File{Path: "a.txt", Text: []byte("gate\né gate gate\n"), Terse: true}
	fixes := []*rules.Fix{nil, {}, {Safe: true}}
	var lists []packedList
	var want []rules.Finding
	shared := packer{}
	for i := range 5000 {
		var findings []rules.Finding
		for j, start := range []int{0, 8, 13} {
			finding := file.At(start, start+4, "it is retired")
			finding.Fix = fixes[(i+j)%len(fixes)]
			finding.NearMiss = i%7 == 0
			finding.Rename = &rules.Rename{Old: "gate", Role: rules.Role(j), OrFile: i%5 == 0}
			findings = append(findings, finding)
		}
		want = append(want, findings...)
		list, ok := shared.pack(findings)
		if !ok {
			t.Fatal("terse findings were not packed")
		}
		lists = append(lists, list)
	}
	if !reflect.DeepEqual(unpack(lists, 0), want) {
		t.Error("the findings came back changed")
	}
}
