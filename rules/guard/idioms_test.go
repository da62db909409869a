package guard_test

import (
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/guard"
)

const shopPack = `
name: shop
summary: Orders
rules:
  - id: shipping
    summary: Only what is paid is shipped
    guard:
      flag: is beta
      no-copy: {from: user, to: order}
      test: [{name: status, equals: paid}]
      needs-test: ship
`

func idioms(t testing.TB) []sample {
	pack, err := rules.LoadPack("shop.yaml", []byte(shopPack), []rules.Kind{guard.Kind()})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := txtar.ParseFile("testdata/idioms.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for _, f := range archive.Files {
		all = append(all, sample{File: f, checker: pack.Rules[0].Checker.File})
	}
	return all
}
