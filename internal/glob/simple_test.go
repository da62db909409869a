package glob

import "testing"

func TestSimpleGlobsMatchAsTheGeneralWayDoes(t *testing.T) {
	folders := []string{"", "src/", "src/a/", "srcs/", "a/src/", "src.c/"}
	names := []string{"src", "a.c", "a.C", ".c", ".C", "ac", "a.cc", "a.d.TS", "a.ts", ".a.H", "a.c.txt"}
	for _, pattern := range []string{"**", "src/**", "src/a/**", "**/*.c", "src/**/*.{c,H}", "**/*.d.ts"} {
		quick, err := Compile(pattern)
		if err != nil || quick.simple == nil {
			t.Fatalf("%s is not simple: %v", pattern, err)
		}
		general := quick
		general.simple = nil
		for _, folder := range folders {
			for _, name := range names {
				if quick.Match(folder+name) != general.Match(folder+name) {
					t.Errorf("%s: the two ways differ on %s", pattern, folder+name)
				}
			}
		}
	}
}
